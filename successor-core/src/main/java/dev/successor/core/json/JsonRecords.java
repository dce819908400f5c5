package dev.successor.core.json;

import static java.util.Objects.requireNonNull;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Maps records to JSON objects and back. A component is the field of its name in snake case, and is
 * a string, number, boolean, enum, {@link JsonObject} or record, or a list or an optional of those.
 * Reading ignores other fields, and refuses one that is missing or of another type.
 */
public final class JsonRecords {
  /** Marks an optional component that is written as null when empty, and not left out. */
  @Retention(RetentionPolicy.RUNTIME)
  public @interface NullIfEmpty {}

  private record Field(String name, Type type, Method accessor, boolean nullIfEmpty) {}

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents()).map(JsonRecords::fieldOf).toList();
        }
      };

  private JsonRecords() {}

  /** Returns a record's components as fields. */
  public static JsonObject write(Object record) {
    JsonObject.Builder json = JsonObject.builder();
    for (Field field : FIELDS.get(record.getClass())) {
      Object value = toJson(reflect(() -> field.accessor.invoke(record)));
      if (value != null || field.nullIfEmpty) {
        json.put(field.name, value);
      }
    }
    return json.build();
  }

  /** Returns the record that some fields make. */
  public static <T> T read(Class<T> type, JsonObject json) {
    List<Field> fields = FIELDS.get(type);
    Object[] values = fields.stream().map(f -> fromJson(json, f.name, f.type)).toArray();
    Class<?>[] types = fields.stream().map(f -> f.accessor.getReturnType()).toArray(Class[]::new);
    return reflect(() -> type.getConstructor(types).newInstance(values));
  }

  private static @Nullable Object toJson(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(JsonRecords::toJson).orElse(null);
    } else if (value instanceof List<?> list) {
      return list.stream().map(JsonRecords::toJson).toList();
    }
    return value instanceof Record ? write(value) : value;
  }

  private static Object fromJson(JsonObject json, String name, Type type) {
    if (type instanceof ParameterizedType generic) {
      Type inner = generic.getActualTypeArguments()[0];
      if (generic.getRawType() == Optional.class) {
        return json.has(name) ? Optional.of(fromJson(json, name, inner)) : Optional.empty();
      }
      Require.that(json.value(name) instanceof List, name + " must be a list");
      return ((List<?>) requireNonNull(json.value(name)))
          .stream()
              .map(item -> fromJson(JsonObject.builder().put(name, item).build(), name, inner))
              .toList();
    }
    Class<?> plain = (Class<?>) type;
    if (plain == String.class) {
      return json.string(name);
    } else if (plain == int.class || plain == Integer.class) {
      return json.integer(name, Integer.MIN_VALUE, Integer.MAX_VALUE);
    } else if (plain == long.class || plain == Long.class) {
      return json.integer(name);
    } else if (plain == boolean.class || plain == Boolean.class) {
      return json.bool(name);
    } else if (plain.isEnum()) {
      Object[] constants = plain.getEnumConstants();
      return Require.oneOf(name, json.string(name), constants, JsonRecords::spell);
    }
    return plain.isRecord() ? read(plain, json.object(name)) : json.object(name);
  }

  /** Spells an enum's constant as JSON does. */
  public static String spell(Object constant) {
    return ((Enum<?>) constant).name().toLowerCase(Locale.ROOT);
  }

  private static Field fieldOf(RecordComponent component) {
    return new Field(
        component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
        component.getGenericType(),
        component.getAccessor(),
        component.isAnnotationPresent(NullIfEmpty.class));
  }

  private static <T> T reflect(Callable<T> access) {
    try {
      return access.call();
    } catch (Exception e) {
      throw new IllegalArgumentException("a mapped record must be public, and check nothing", e);
    }
  }
}
