package io.github.camelmpi.it.project;

import static java.util.stream.Collectors.joining;

import io.github.camelmpi.api.Internal;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What source code and class files may rely on in a type, one promise a line. A compatible change only adds lines, and
 * an incompatible one loses a line, even when it is an addition such as an abstract method or {@code final}.
 */
final class JavaPromises {

    /** Users are handed these and do not implement them, so they may gain methods. */
    private static final Set<String> IMPLEMENTED_BY_US = Set.of(
            "Axis",
            "Communicator",
            "Communicators",
            "Curve",
            "Hdf5Dataset",
            "Hdf5Layout",
            "Hdf5Reader",
            "InPlaceCollectives",
            "RaggedIndex",
            "RankContext",
            "RemoteFiles",
            "RowBlock",
            "RowSink",
            "Scatter",
            "Share",
            "TaskContext",
            "Tried",
            "World",
            "WorldControl");

    private JavaPromises() {}

    /** The promises, without the type's name. They name other types in full. */
    static List<String> of(Class<?> type) {
        List<String> promises = new ArrayList<>(List.of(kind(type)));
        supertypes(type).distinct().forEach(parent -> promises.add("is a " + parent));
        if (type.isRecord()) {
            promises.add(Stream.of(type.getRecordComponents())
                    .map(component -> component.getName())
                    .collect(joining(", ", "has the components (", ")")));
        }
        if (type.isSealed() && !type.isEnum()) {
            promises.add(Stream.of(type.getPermittedSubclasses())
                    .map(Class::getSimpleName)
                    .sorted()
                    .collect(joining(", ", "permits only ", "")));
        }
        boolean extensible = isExtensible(type);
        if (extensible) {
            promises.add(abstractMethods(type).sorted().collect(joining("; ", "is extended by implementing {", "}")));
        }
        members(type).forEach(member -> promises.addAll(of(member, extensible)));
        return promises.stream().distinct().toList();
    }

    private static String kind(Class<?> type) {
        String kind = type.isInterface() ? "interface" : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
        boolean concrete = kind.equals("class") && !Modifier.isAbstract(type.getModifiers());
        String declaration = type.toGenericString();
        return (Modifier.isPublic(type.getModifiers()) ? "public " : "protected ")
                + (type.isMemberClass() && !Modifier.isStatic(type.getModifiers()) ? "inner " : "")
                + (concrete ? "concrete " : "")
                + kind
                + declaration.substring(
                        declaration.indexOf(type.getName()) + type.getName().length());
    }

    /** It stops at another project's type, whose own supertypes change with that project's version. */
    private static Stream<String> supertypes(Class<?> type) {
        Stream<Type> direct =
                Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()));
        Stream<String> further = parents(type).filter(JavaPromises::isOurs).flatMap(JavaPromises::supertypes);
        return Stream.concat(direct.filter(parent -> parent != Object.class).map(Type::getTypeName), further);
    }

    private static Stream<Class<?>> parents(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    }

    private static boolean isOurs(Class<?> type) {
        return type.getName().startsWith(PublicApi.ROOT);
    }

    private static boolean isExtensible(Class<?> type) {
        if (type.isSealed() || Modifier.isFinal(type.getModifiers())) {
            return false;
        }
        return type.isInterface()
                ? !IMPLEMENTED_BY_US.contains(type.getSimpleName())
                : Stream.of(type.getDeclaredConstructors()).anyMatch(JavaPromises::isVisible);
    }

    private static Stream<String> abstractMethods(Class<?> type) {
        return Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(JavaPromises::nameAndParameters)
                .distinct();
    }

    /** Inherited ones count, so that a member may move to a supertype. */
    private static Stream<Member> members(Class<?> type) {
        return Stream.<Member[]>of(
                        type.getDeclaredConstructors(),
                        type.getDeclaredFields(),
                        type.getFields(),
                        type.getDeclaredMethods(),
                        type.getMethods())
                .flatMap(Stream::of)
                .filter(member -> isVisible(member) && !member.isSynthetic() && isOurs(member.getDeclaringClass()))
                .filter(member -> !((AnnotatedElement) member).isAnnotationPresent(Internal.class))
                .filter(member -> !Set.of("equals", "hashCode", "toString").contains(member.getName()));
    }

    private static List<String> of(Member member, boolean extensible) {
        int modifiers = member.getModifiers();
        String declaration = declaration(member)
                .replace(member.getDeclaringClass().getName() + "." + member.getName(), member.getName())
                .replace(member.getDeclaringClass().getName() + "(", "new(")
                .replaceAll("\\b(abstract|default|final|synchronized|volatile|transient) ", "");
        if (member instanceof Field field && !Modifier.isFinal(modifiers)) {
            return List.of(declaration, "lets assign " + field.getName());
        }
        if (member instanceof Method method && extensible && (modifiers & (Modifier.FINAL | Modifier.STATIC)) == 0) {
            return List.of(declaration, "lets override " + nameAndParameters(method));
        }
        return List.of(declaration);
    }

    private static String nameAndParameters(Method method) {
        return Stream.of(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(joining(",", method.getName() + "(", ")"));
    }

    private static String declaration(Member member) {
        return member instanceof Field field
                ? field.toGenericString() + constant(field)
                : ((Executable) member).toGenericString();
    }

    /** Users' classes hold a copy of a constant, so its value must stay too. */
    private static String constant(Field field) {
        boolean copied = field.getType().isPrimitive() || field.getType() == String.class;
        try {
            return copied && Modifier.isStatic(field.getModifiers()) ? " = " + field.get(null) : "";
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean isVisible(Member member) {
        return Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers());
    }
}
