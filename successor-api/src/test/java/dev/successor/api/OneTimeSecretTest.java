package dev.successor.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OneTimeSecretTest {
  private static final String TEN_DIGITS = "GEZDGNBVGY3TQOJQ";
  private static final String SEED = TEN_DIGITS.repeat(2);

  /** The vectors of RFC 6238, whose seeds repeat the ten digits to 20, 32 and 64 bytes. */
  @ParameterizedTest
  @CsvSource({
    "59, SHA1, 2, '', 94287082",
    "1111111109, SHA1, 2, '', 07081804",
    "20000000000, SHA1, 2, '', 65353130",
    "59, SHA256, 3, GEZA, 46119246",
    "1234567890, SHA512, 6, GEZDGNA, 93441116"
  })
  void givesTheStandardsCodes(long second, String hash, int tens, String rest, String code) {
    String uri =
        "otpauth://totp/Port:ann?secret=%s&issuer=Port&algorithm=%s&digits=8"
            .formatted(TEN_DIGITS.repeat(tens) + rest, hash);

    assertThat(totp(uri).exposeValue(Instant.ofEpochSecond(second))).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r\n",
        "GEZDGNBVGY3TQOJQ-GEZDGNBVGY3TQOJQ====",
        "otpauth://totp/a?secret=gezdgnbvgy3tqojqgezdgnbvgy3tqojq%3D"
      })
  void readsASeedAsSitesShowIt(String typed) {
    assertThat(totp(typed).exposeValue(Instant.ofEpochSecond(59))).isEqualTo("287082");
    assertThat(totp(typed).exposeSeed()).contains(SEED);
    assertThat(totp(typed)).hasToString("{{secret:code}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "287082",
        "GEZDGNBVGY3TQOJ1",
        "otpauth://hotp/a?secret=GEZDGNBVGY3TQOJQ",
        "otpauth://totp/a?secret=GEZDGNBVGY3TQOJQ&period=0"
      })
  void refusesWhatIsNoSeedWithoutQuotingIt(String typed) {
    assertThatThrownBy(() -> totp(typed))
        .isInstanceOf(SuccessorException.class)
        .hasMessageContaining("one-time code code")
        .hasMessageNotContainingAny("GEZD", "287082");
  }

  private static Secret totp(String seed) {
    return Secret.totp("code", "https://app.test", seed);
  }
}
