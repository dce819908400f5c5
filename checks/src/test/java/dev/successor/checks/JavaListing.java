package dev.successor.checks;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.lang.annotation.Annotation;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes what a library promises, one line for each member, so that a change reads as a diff. */
final class JavaListing {
  private static final int PROMISED =
      Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;
  private static final Pattern JAVA_LANG = Pattern.compile("\\bjava\\.lang\\.(?=[A-Z])");

  private JavaListing() {}

  static String of(Library library) {
    return "module "
        + library.descriptor().name()
        + "\n"
        + library.descriptor().requires().stream()
            .filter(required -> required.modifiers().contains(Requires.Modifier.TRANSITIVE))
            .map(required -> "  requires transitive " + required.name() + "\n")
            .sorted()
            .collect(joining())
        + library.exportedTypes().stream().map(type -> "\n" + of(type)).collect(joining());
  }

  static String of(Class<?> type) {
    String members =
        Signatures.visibleMembers(type)
            .sorted(comparing(JavaListing::place).thenComparing(JavaListing::describe))
            .map(member -> "  " + describe(member) + "\n")
            .collect(joining());
    return JAVA_LANG.matcher(heading(type) + "\n" + members).replaceAll("").replace('$', '.');
  }

  private static String heading(Class<?> type) {
    // Whether an enum is final or abstract depends only on its constants' bodies.
    boolean isClass = !type.isEnum() && !type.isRecord() && !type.isInterface();
    int shown = isClass ? PROMISED : Modifier.PUBLIC | Modifier.PROTECTED;
    Type parent = type.getGenericSuperclass();
    return words(
        annotations(type),
        Modifier.toString(type.getModifiers() & shown),
        type.isSealed() && !type.isEnum() ? "sealed" : "",
        kind(type),
        type.getName() + variables(type),
        isClass && !parent.equals(Object.class) ? "extends " + parent.getTypeName() : "",
        type.isAnnotation()
            ? ""
            : clause(type.isInterface() ? "extends" : "implements", type.getGenericInterfaces()));
  }

  private static String kind(Class<?> type) {
    if (type.isInterface()) {
      return type.isAnnotation() ? "@interface" : "interface";
    }
    return type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
  }

  /** Orders fields, then constructors, then methods, each by name. */
  private static String place(Member member) {
    return (member instanceof Field ? "1" : member instanceof Method ? "3" : "2")
        + member.getName();
  }

  private static String describe(Member member) {
    return words(
        annotations((AnnotatedElement) member),
        Modifier.toString(member.getModifiers() & PROMISED),
        member instanceof Field field ? describe(field) : describe((Executable) member));
  }

  private static String describe(Field field) {
    return words(use(field.getAnnotatedType()), field.getName(), constant(field));
  }

  private static String describe(Executable executable) {
    String parameters =
        Stream.of(executable.getAnnotatedParameterTypes())
            .map(JavaListing::use)
            .collect(joining(", "));
    String list =
        "(" + (executable.isVarArgs() ? parameters.replaceAll("\\[]$", "...") : parameters) + ")";
    String thrown = clause("throws", executable.getGenericExceptionTypes());
    if (!(executable instanceof Method method)) {
      String name = executable.getDeclaringClass().getSimpleName();
      return words(variables(executable), name + list, thrown);
    }
    return words(
        method.isDefault() ? "default" : "",
        variables(method),
        use(method.getAnnotatedReturnType()),
        method.getName() + list,
        thrown,
        method.getDefaultValue() == null ? "" : "default " + literal(method.getDefaultValue()));
  }

  /** Returns the value of a constant, which a host's compiler copies into the host. */
  private static String constant(Field field) {
    if (!Modifier.isStatic(field.getModifiers())
        || !(field.getType().isPrimitive() || field.getType() == String.class)) {
      return "";
    }
    try {
      field.setAccessible(true);
      return "= " + literal(field.get(null));
    } catch (IllegalAccessException e) {
      throw new AssertionError(field.toString(), e);
    }
  }

  private static String literal(Object value) {
    return value instanceof String text
        ? '"' + text.replace("\n", "\\n") + '"'
        : Arrays.deepToString(new Object[] {value}).replaceAll("^\\[|]$", "");
  }

  private static String use(AnnotatedType type) {
    return words(annotations(type), type.getType().getTypeName());
  }

  private static String annotations(AnnotatedElement element) {
    return Stream.of(element.getDeclaredAnnotations())
        .map(Annotation::annotationType)
        .map(annotation -> "@" + annotation.getSimpleName())
        .sorted()
        .collect(joining(" "));
  }

  private static String variables(GenericDeclaration declaration) {
    List<String> variables =
        Stream.of(declaration.getTypeParameters()).map(JavaListing::variable).toList();
    return variables.isEmpty() ? "" : "<" + String.join(", ", variables) + ">";
  }

  private static String variable(TypeVariable<?> variable) {
    Type[] bounds =
        Stream.of(variable.getBounds())
            .filter(bound -> !bound.equals(Object.class))
            .toArray(Type[]::new);
    return words(variable.getName(), clause("extends", bounds));
  }

  private static String clause(String keyword, Type[] types) {
    return types.length == 0
        ? ""
        : Stream.of(types).map(Type::getTypeName).collect(joining(", ", keyword + " ", ""));
  }

  private static String words(String... words) {
    return Stream.of(words).filter(word -> !word.isEmpty()).collect(joining(" "));
  }
}
