package dev.successor.browser.devtools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class BoundedParserTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void refusesAMessageOfTooManyValues() throws IOException {
    assertThat(read(400_000).path("list")).hasSize(400_000);
    assertThatThrownBy(() -> read(600_000))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("tokens");
  }

  private static JsonNode read(int objects) throws IOException {
    String message = "{\"list\": [{}" + ",{}".repeat(objects - 1) + "]}";
    return JSON.readTree(new BoundedParser(JSON.createParser(message)));
  }
}
