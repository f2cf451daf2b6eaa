package io.github.camelmpi.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.support.ResourceHelper;

/**
 * All that a run's results depend on. A run that was cut short resumes only under the same recipe.
 *
 * @param inputs its files, by the name of their parameter
 * @param configuration its other parameters
 */
record Recipe(Template template, Map<String, Input> inputs, Map<String, String> configuration) {

    /**
     * A file as it was when a run began.
     *
     * @param location an absolute path, or a resource such as {@code classpath:space.yaml}
     * @param sha256 its checksum, or an empty string if it could not be read
     */
    record Input(String location, String sha256) {

        /** An unreadable file is no error yet: the stage that needs it fails the run, and the manifest says why. */
        static Input of(CamelContext context, String name) {
            String location = ResourceHelper.hasScheme(name)
                    ? name
                    : Path.of(name).toAbsolutePath().normalize().toString();
            try (DigestInputStream bytes =
                    new DigestInputStream(open(context, location), MessageDigest.getInstance("SHA-256"))) {
                bytes.transferTo(OutputStream.nullOutputStream());
                return new Input(
                        location,
                        HexFormat.of().formatHex(bytes.getMessageDigest().digest()));
            } catch (IOException unreadable) {
                return new Input(location, "");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }

        static InputStream open(CamelContext context, String location) throws IOException {
            return ResourceHelper.hasScheme(location)
                    ? ResourceHelper.resolveMandatoryResourceAsInputStream(context, location)
                    : Files.newInputStream(Path.of(location));
        }
    }
}
