package dev.successor.checks;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.stream.Stream;

/** What of a class can be seen from another module. */
final class Signatures {
  private Signatures() {}

  /** Returns a type and those nested in it, as far as they are public or protected. */
  static Stream<Class<?>> visibleTypes(Class<?> type) {
    return isVisible(type.getModifiers())
        ? Stream.concat(
            Stream.of(type), Stream.of(type.getDeclaredClasses()).flatMap(Signatures::visibleTypes))
        : Stream.empty();
  }

  static Stream<Member> visibleMembers(Class<?> type) {
    return Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Stream::of)
        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic());
  }

  /** Returns every class that a type's declaration or a visible member's mentions. */
  static Stream<Class<?>> mentionedBy(Class<?> type) {
    return Stream.of(
            Stream.ofNullable(type.getGenericSuperclass()),
            Stream.of(type.getGenericInterfaces()),
            boundsOf(type),
            visibleMembers(type).flatMap(Signatures::typesOf))
        .flatMap(types -> types)
        .flatMap(Signatures::classesIn)
        .filter(mentioned -> !mentioned.isPrimitive())
        .distinct();
  }

  private static Stream<Type> typesOf(Member member) {
    if (member instanceof Field field) {
      return Stream.of(field.getGenericType());
    }
    var executable = (Executable) member;
    return Stream.of(
            Stream.of(member instanceof Method method ? method.getGenericReturnType() : void.class),
            Stream.of(executable.getGenericParameterTypes()),
            Stream.of(executable.getGenericExceptionTypes()),
            boundsOf(executable))
        .flatMap(types -> types);
  }

  private static Stream<Type> boundsOf(GenericDeclaration declaration) {
    return Stream.of(declaration.getTypeParameters())
        .map(TypeVariable::getBounds)
        .flatMap(Stream::of);
  }

  private static Stream<Class<?>> classesIn(Type type) {
    if (type instanceof Class<?> plain) {
      return plain.isArray() ? classesIn(plain.componentType()) : Stream.of(plain);
    }
    Stream<Type> parts = Stream.empty(); // A variable's bounds are read where it is declared.
    if (type instanceof ParameterizedType generic) {
      parts =
          Stream.concat(
              Stream.of(generic.getRawType()), Stream.of(generic.getActualTypeArguments()));
    } else if (type instanceof WildcardType wildcard) {
      parts = Stream.of(wildcard.getUpperBounds(), wildcard.getLowerBounds()).flatMap(Stream::of);
    } else if (type instanceof GenericArrayType array) {
      parts = Stream.of(array.getGenericComponentType());
    }
    return parts.flatMap(Signatures::classesIn);
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
