package dev.successor.core.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.spi.Usage;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportedUsageTest {
  private static Optional<Usage> read(String input, int cached) {
    String reply =
        """
        {"usage":{"in":%s,"out":7,"total_tokens":120,
         "in_details":{"cached_tokens":%s,"cache_write_tokens":30}}}"""
            .formatted(input, cached);
    return ReportedUsage.read(Wire.parse(reply).orElseThrow(), "in", "out");
  }

  @Test
  void keepsCachedTokensApartFromTheRestOfTheInput() {
    assertThat(read("100", 60)).contains(Usage.of(10, 60, 30, 7).withTotal(120));
  }

  @Test
  void ignoresDetailsThatExceedTheirTotal() {
    assertThat(read("100", 71)).contains(Usage.of(100, 0, 0, 7).withTotal(120));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"null", "-1", "1.0", "\"100\"", "true", "1000000000001", "18446744073709551617"})
  void leavesUsageUnknownUnlessEveryTotalIsACount(String input) {
    assertThat(read(input, 0)).isEmpty();
  }
}
