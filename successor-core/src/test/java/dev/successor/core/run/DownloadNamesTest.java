package dev.successor.core.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "../../etc/fares.txt|fares.txt",
        "C:\\fares.txt|fares.txt",
        ".profile|download.profile",
        "..|download",
        "-rf|rf",
        "nul.txt|download-nul.txt",
        "Fähre 2 (neu).pdf|Fahre_2_neu.pdf",
        "潮汐.csv|download.csv",
        "FARES.csv|FARES-2.csv",
        "logs.tar.gz|logs-2.tar.gz"
      })
  void makesANameSafeAndNew(String suggested, String safe) {
    assertThat(DownloadNames.safe(suggested, List.of("fares.csv", "logs.tar.gz"))).isEqualTo(safe);
  }

  @Test
  void anyNameBecomesOneThatVerificationReads() {
    var random = new Random(5);
    String signs = "a.Z-_/\\ \0\n:é潮\u202e";
    for (int i = 0; i < 2000; i++) {
      String suggested =
          random
              .ints(random.nextInt(i % 10 == 0 ? 255 : 8), 0, signs.length())
              .mapToObj(at -> signs.substring(at, at + 1))
              .collect(joining());
      assertThat(DownloadNames.safe(suggested, List.of()))
          .matches("[A-Za-z0-9][A-Za-z0-9._-]{0,127}")
          .doesNotEndWith(".");
    }
  }
}
