package dev.successor.core.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A Java type as a JSON Schema, with the way to make one from a value that fits it. */
public final class RecordShape {
  private static final Map<Class<?>, RecordShape> PLAIN = new HashMap<>();

  static {
    plain(typed("string"), JsonNode::textValue, String.class);
    plain(typed("boolean"), JsonNode::booleanValue, boolean.class, Boolean.class);
    plain(
        typed("integer"), value -> value.decimalValue().intValueExact(), int.class, Integer.class);
    plain(typed("integer"), value -> value.decimalValue().longValueExact(), long.class, Long.class);
    plain(typed("integer"), value -> value.decimalValue().toBigIntegerExact(), BigInteger.class);
    plain(typed("number"), JsonNode::doubleValue, double.class, Double.class);
    plain(typed("number"), JsonNode::decimalValue, BigDecimal.class);
    plain(formatted("date"), value -> LocalDate.parse(value.asText()), LocalDate.class);
    plain(
        formatted("date-time"),
        value -> OffsetDateTime.parse(value.asText()),
        OffsetDateTime.class);
    plain(
        formatted("date-time"),
        value -> OffsetDateTime.parse(value.asText()).toInstant(),
        Instant.class);
  }

  private final ObjectNode schema;
  private final Function<JsonNode, Object> reader;

  private RecordShape(ObjectNode schema, Function<JsonNode, Object> reader) {
    this.schema = schema;
    this.reader = reader;
  }

  static RecordShape of(Class<? extends Record> type) {
    return of(type, List.of());
  }

  /** Makes a record from a result, or says why it does not fit. */
  public static <T extends Record> T read(Class<T> type, String result) {
    String fitting = ResultSchema.of(type).check(result, UnaryOperator.identity());
    return type.cast(of(type).read(ExactJson.read(fitting.getBytes(UTF_8))));
  }

  JsonNode schema() {
    return schema;
  }

  Object read(JsonNode fitting) {
    try {
      return reader.apply(fitting);
    } catch (ArithmeticException | DateTimeException e) {
      throw Require.invalid(Text.quote(fitting.asText()) + " is out of range");
    }
  }

  private static RecordShape of(Type type, List<Class<?>> within) {
    if (type instanceof ParameterizedType generic) {
      return container(generic, within);
    } else if (type instanceof Class<?> plain && plain.isRecord()) {
      Require.that(
          !within.contains(plain),
          "the result's " + plain.getSimpleName() + " holds itself; give a schema for it");
      return record(plain, Stream.concat(within.stream(), Stream.of(plain)).toList());
    } else if (type instanceof Class<?> plain && plain.isEnum()) {
      ObjectNode schema = typed("string");
      Enum<?>[] constants = (Enum<?>[]) plain.getEnumConstants();
      Stream.of(constants).map(Enum::name).forEach(schema.putArray("enum")::add);
      return new RecordShape(
          schema, value -> Require.oneOf("the value", value.asText(), constants, Enum::name));
    } else if (type instanceof Class<?> plain && PLAIN.containsKey(plain)) {
      return PLAIN.get(plain);
    }
    throw unsupported(type);
  }

  private static RecordShape container(ParameterizedType type, List<Class<?>> within) {
    Type[] arguments = type.getActualTypeArguments();
    RecordShape inner = of(arguments[arguments.length - 1], within);
    if (type.getRawType() == List.class) {
      return new RecordShape(
          typed("array").set("items", inner.schema),
          list -> StreamSupport.stream(list.spliterator(), false).map(inner::read).toList());
    } else if (type.getRawType() == Optional.class) {
      ObjectNode schema = ExactJson.object();
      schema.putArray("anyOf").add(inner.schema).add(typed("null"));
      return new RecordShape(
          schema,
          value ->
              value.isNull() || value.isMissingNode()
                  ? Optional.empty()
                  : Optional.of(inner.read(value)));
    } else if (type.getRawType() == Map.class && arguments[0] == String.class) {
      return new RecordShape(
          typed("object").set("additionalProperties", inner.schema),
          object -> {
            Map<String, Object> map = new LinkedHashMap<>();
            object
                .properties()
                .forEach(field -> map.put(field.getKey(), inner.read(field.getValue())));
            return Collections.unmodifiableMap(map);
          });
    }
    throw unsupported(type);
  }

  private static RecordShape record(Class<?> type, List<Class<?>> within) {
    ObjectNode schema = typed("object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    List<Function<JsonNode, Object>> parts = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      RecordShape shape = of(component.getGenericType(), within);
      properties.set(component.getName(), shape.schema);
      if (component.getType() != Optional.class) {
        required.add(component.getName());
      }
      parts.add(object -> shape.read(object.path(component.getName())));
    }
    Constructor<?> constructor = constructorOf(type);
    return new RecordShape(
        schema.put("additionalProperties", false),
        object -> make(constructor, parts.stream().map(part -> part.apply(object)).toArray()));
  }

  private static Constructor<?> constructorOf(Class<?> type) {
    Class<?>[] types =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      Require.that(
          constructor.trySetAccessible(),
          type.getName()
              + " must be public and exported, or its package open to dev.successor.core");
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("every record has a canonical constructor", e);
    }
  }

  private static Object make(Constructor<?> constructor, Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      Throwable refusal = requireNonNullElse(e.getCause(), e);
      throw Require.invalid(
          constructor.getDeclaringClass().getSimpleName()
              + " refuses it: "
              + requireNonNullElse(refusal.getMessage(), refusal.getClass().getSimpleName()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the constructor was found accessible", e);
    }
  }

  private static SuccessorException unsupported(Type type) {
    return Require.invalid(
        "a result cannot hold a "
            + type.getTypeName()
            + "; use String, boolean, int, long, double, BigInteger, BigDecimal, LocalDate, Instant,"
            + " OffsetDateTime, an enum, a record, or a List, Optional or Map by String of those");
  }

  private static void plain(
      ObjectNode schema, Function<JsonNode, Object> reader, Class<?>... types) {
    Stream.of(types).forEach(type -> PLAIN.put(type, new RecordShape(schema, reader)));
  }

  private static ObjectNode typed(String type) {
    return ExactJson.object().put("type", type);
  }

  private static ObjectNode formatted(String format) {
    return typed("string").put("format", format);
  }
}
