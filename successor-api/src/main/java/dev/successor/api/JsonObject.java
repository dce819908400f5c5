package dev.successor.api;

import dev.successor.internal.JsonText;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that has exactly one spelling, and so can be hashed and signed.
 *
 * <p>Names are printable ASCII. Values are well-formed strings, integers of magnitude below
 * 2<sup>53</sup>, booleans, nulls, lists and objects; there are no fractions. Getters never coerce:
 * a missing or mistyped field is an {@link ErrorCode#INVALID_INPUT} that names it.
 */
public final class JsonObject {
  private static final long MAX_INTEGER = (1L << 53) - 1;
  private static final JsonObject EMPTY = builder().build();

  private final SortedMap<String, @Nullable Object> fields;

  private JsonObject(SortedMap<String, @Nullable Object> fields) {
    this.fields = Collections.unmodifiableSortedMap(new TreeMap<>(fields));
  }

  /** Returns the object with no fields. */
  public static JsonObject empty() {
    return EMPTY;
  }

  /** Starts an object. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts an object with this one's fields. */
  public Builder toBuilder() {
    return new Builder().putAll(this);
  }

  /** Returns the names in sorted order. */
  public Set<String> names() {
    return fields.keySet();
  }

  /** Tells whether the field is present and not null. */
  public boolean has(String name) {
    return fields.get(name) != null;
  }

  /**
   * Returns a field as a {@code String}, {@code Long}, {@code Boolean}, {@code List} or {@code
   * JsonObject}, or null when it is null or absent.
   */
  public @Nullable Object value(String name) {
    return fields.get(name);
  }

  /** Returns a string field. */
  public String string(String name) {
    return field(name, String.class, "a string");
  }

  /** Returns a string field that may be null or absent. */
  public Optional<String> optionalString(String name) {
    return has(name) ? Optional.of(string(name)) : Optional.empty();
  }

  /** Returns an integer field. */
  public long integer(String name) {
    return field(name, Long.class, "an integer");
  }

  /** Returns an integer field that lies in an inclusive range. */
  public int integer(String name, int min, int max) {
    return Require.inRange(name, integer(name), min, max);
  }

  /** Returns a boolean field. */
  public boolean bool(String name) {
    return field(name, Boolean.class, "true or false");
  }

  /** Returns an object field. */
  public JsonObject object(String name) {
    return field(name, JsonObject.class, "an object");
  }

  /** Returns a field that lists strings. */
  public List<String> strings(String name) {
    return list(name, String.class, "a list of strings");
  }

  /** Returns a field that lists objects. */
  public List<JsonObject> objects(String name) {
    return list(name, JsonObject.class, "a list of objects");
  }

  /** Refuses this object if it has a field that is not among the known ones. */
  public void requireOnly(Collection<String> known) {
    for (String name : names()) {
      if (!known.contains(name)) {
        throw Require.invalid(
            "unknown field " + Text.quote(name) + "; the fields are " + String.join(", ", known));
      }
    }
  }

  private <T> T field(String name, Class<T> type, String expected) {
    Object value = fields.get(name);
    if (value != null && type.isInstance(value)) {
      return type.cast(value);
    }
    throw Require.invalid(
        name + (fields.containsKey(name) ? " must be " + expected : " is required"));
  }

  private <T> List<T> list(String name, Class<T> type, String expected) {
    List<?> elements = field(name, List.class, expected);
    Require.that(elements.stream().allMatch(type::isInstance), name + " must be " + expected);
    return elements.stream().map(type::cast).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonObject that && fields.equals(that.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  /** Returns the canonical JSON: sorted names, no white space and the fewest escapes. */
  @Override
  public String toString() {
    return JsonText.of(this);
  }

  /** Collects fields. Not thread-safe. */
  public static final class Builder {
    private final SortedMap<String, @Nullable Object> fields = new TreeMap<>();

    private Builder() {}

    /**
     * Sets a field to null, a {@code String}, {@code Integer}, {@code Long}, {@code Boolean} or
     * {@code JsonObject}, an enum constant (written as its name in lower case), or a collection of
     * these.
     */
    public Builder put(String name, @Nullable Object value) {
      if (name.isEmpty() || !name.chars().allMatch(c -> c >= ' ' && c <= '~')) {
        throw Require.invalid("the name " + Text.quote(name) + " must be printable ASCII");
      }
      fields.put(name, admit(name, value));
      return this;
    }

    /** Sets every field that another object has. */
    public Builder putAll(JsonObject other) {
      fields.putAll(other.fields);
      return this;
    }

    /** Removes a field, if it is there. */
    public Builder remove(String name) {
      fields.remove(name);
      return this;
    }

    /** Returns the object. */
    public JsonObject build() {
      return new JsonObject(fields);
    }

    private static @Nullable Object admit(String name, @Nullable Object value) {
      if (value == null || value instanceof Boolean || value instanceof JsonObject) {
        return value;
      }
      if (value instanceof String text) {
        return Require.text(name, text, 0, Integer.MAX_VALUE);
      }
      if (value instanceof Integer || value instanceof Long) {
        return Require.inLongRange(name, ((Number) value).longValue(), -MAX_INTEGER, MAX_INTEGER);
      }
      if (value instanceof Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
      }
      if (value instanceof Collection<?> elements) {
        List<@Nullable Object> copy = new ArrayList<>(elements.size());
        elements.forEach(element -> copy.add(admit(name, element)));
        return Collections.unmodifiableList(copy);
      }
      throw Require.invalid(name + " cannot hold a " + value.getClass().getName());
    }
  }
}
