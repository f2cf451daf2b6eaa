package io.github.camelmpi.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins one of our packages to a JNI library's jars that are not on the application's class path. It defines that
 * package's classes anew, so they may use only public types of the others. A JVM loads a native library through one
 * loader only: keep the instance.
 */
public final class BridgeLoader extends URLClassLoader {

    private final String prefix;
    private final List<Path> libraryFolders;

    /**
     * @param bridgedPackage the package, with those below it, whose classes use the jars
     * @param jars the library's jars
     * @param libraryFolders where its native libraries are
     */
    public BridgeLoader(String bridgedPackage, List<Path> jars, List<Path> libraryFolders) {
        super(jars.stream().map(BridgeLoader::url).toArray(URL[]::new), BridgeLoader.class.getClassLoader());
        this.prefix = bridgedPackage + ".";
        this.libraryFolders = List.copyOf(libraryFolders);
    }

    /** Whether the application's class path has the class. It is not loaded. */
    public static boolean isOnClassPath(String className) {
        return BridgeLoader.class.getClassLoader().getResource(className.replace('.', '/') + ".class") != null;
    }

    /** What a class that was loaded by name threw, without the wrappers that reflection adds. */
    public static Throwable unwrap(Throwable thrown) {
        boolean wrapper = thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError;
        return wrapper && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // The jars come first: the class path may hold one of them without the others.
        boolean inJars = findResource(name.replace('.', '/') + ".class") != null;
        if (!inJars && !name.startsWith(prefix)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            return inJars ? findClass(name) : defineAnew(name);
        }
    }

    private Class<?> defineAnew(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    protected @Nullable String findLibrary(String name) {
        return libraryFolders.stream()
                .map(folder -> folder.resolve(System.mapLibraryName(name)).toAbsolutePath())
                .filter(Files::isRegularFile)
                .map(Path::toString)
                .findFirst()
                .orElse(null);
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
