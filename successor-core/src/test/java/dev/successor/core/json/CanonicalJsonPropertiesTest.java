package dev.successor.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Jackson's own writer and reader stand for another implementation. */
class CanonicalJsonPropertiesTest {
  private static final ObjectMapper JACKSON = new ObjectMapper();

  @Property(tries = 300, seed = "1")
  void canonicalBytesHoldTheSameValue(@ForAll("documents") Map<String, Object> document)
      throws IOException {
    byte[] written = JACKSON.writeValueAsBytes(document);

    assertThat(JACKSON.readTree(canonical(written))).isEqualTo(JACKSON.readTree(written));
    assertThat(CanonicalJson.parse(canonical(written))).isEqualTo(CanonicalJson.parse(written));
  }

  @Property(tries = 300, seed = "2")
  void canonicalizingAgainChangesNothing(@ForAll("documents") Map<String, Object> document)
      throws IOException {
    byte[] once = canonical(JACKSON.writeValueAsBytes(document));

    assertThat(canonical(once)).isEqualTo(once);
  }

  @Property(tries = 300, seed = "3")
  void keyOrderLayoutAndEscapesMakeNoDifference(
      @ForAll("documents") Map<String, Object> document, @ForAll Random random) throws IOException {
    String respelled =
        JACKSON
            .writerWithDefaultPrettyPrinter()
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(shuffled(document, random));

    assertThat(canonical(respelled.getBytes(UTF_8)))
        .isEqualTo(canonical(JACKSON.writeValueAsBytes(document)));
  }

  @Property(tries = 100, seed = "4")
  void oneValueHasADifferentDigestInEachDomain(@ForAll("documents") Map<String, Object> document)
      throws IOException {
    Object value = CanonicalJson.parse(JACKSON.writeValueAsBytes(document));

    assertThat(CanonicalJson.digest("computer-task", value))
        .isNotEqualTo(CanonicalJson.digest("computer-action", value));
  }

  private static byte[] canonical(byte[] json) {
    return CanonicalJson.bytes(CanonicalJson.parse(json));
  }

  private static Object shuffled(Object value, Random random) {
    if (value instanceof Map<?, ?> map) {
      List<Object> names = new ArrayList<>(map.keySet());
      Collections.shuffle(names, random);
      Map<Object, Object> copy = new LinkedHashMap<>();
      names.forEach(name -> copy.put(name, shuffled(map.get(name), random)));
      return copy;
    }
    return value instanceof List<?> list
        ? list.stream().map(each -> shuffled(each, random)).toList()
        : value;
  }

  @Provide
  Arbitrary<Map<String, Object>> documents() {
    return objects(values(3));
  }

  private static Arbitrary<Map<String, Object>> objects(Arbitrary<Object> values) {
    return Arbitraries.maps(
            Arbitraries.strings().withCharRange(' ', '~').ofMinLength(1).ofMaxLength(4), values)
        .ofMaxSize(5);
  }

  private static Arbitrary<Object> values(int depth) {
    Arbitrary<String> texts =
        Arbitraries.oneOf(
                Arbitraries.integers().between(0, 0xD7FF),
                Arbitraries.integers().between(0xE000, 0x10FFFF))
            .map(Character::toString)
            .list()
            .ofMaxSize(6)
            .map(points -> String.join("", points));
    Arbitrary<Object> scalars =
        Arbitraries.oneOf(
            texts,
            Arbitraries.longs().between(1 - (1L << 53), (1L << 53) - 1),
            Arbitraries.of(true, false));
    if (depth == 0) {
      return scalars;
    }
    Arbitrary<Object> inner = values(depth - 1);
    return Arbitraries.oneOf(scalars, inner.injectNull(0.1).list().ofMaxSize(4), objects(inner));
  }
}
