package dev.successor.browser.devtools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MessageReaderTest {
  @Test
  void emptiesARepeatedBodyWhereverItFallsAndLeavesTextThatOnlyQuotesOne() throws IOException {
    String quoted = "{\"text\":\"\\\"postData\\\":\\\"kept\\\"\"}";
    for (int padding = 65_500; padding < 65_540; padding++) {
      String start = "{\"a\":\"" + "x".repeat(padding) + "\",\"postData\":\"";
      String stream = start + "\\\"\\u0001".repeat(20_000) + "\\\\\",\"b\":1}\0" + quoted + "\0";
      var reader = new MessageReader(new ByteArrayInputStream(stream.getBytes(UTF_8)), 70_000);

      assertThat(reader.next()).isEqualTo(start + "\",\"b\":1}");
      assertThat(reader.next()).isEqualTo(quoted);
    }
  }
}
