package dev.successor.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.successor.api.SuccessorException;
import dev.successor.core.provider.Endpoint;
import dev.successor.core.provider.Vendor;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeySourceTest {
  private static final String OPENAI = "https://api.openai.com/v1";
  private static final String THIRD_PARTY = "https://api.openai.com.example/v1";
  private static final String LOCAL = "http://127.0.0.1:8000/v1";
  private static final KeySource DEFAULT = KeySource.byDefault(Vendor.OPENAI);

  private static Optional<String> find(KeySource source, String url) {
    return source
        .find(Endpoint.parse(url), Map.of("OPENAI_API_KEY", "sk-mine", "EMPTY", "")::get)
        .map(ApiKey::expose);
  }

  @Test
  void theDefaultKeyGoesOnlyToItsVendor() {
    assertThat(find(DEFAULT, OPENAI)).contains("sk-mine");
    assertThat(find(DEFAULT, "https://eu.api.openai.com/v1")).contains("sk-mine");
    assertThat(find(DEFAULT, LOCAL)).isEmpty();
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> find(DEFAULT, THIRD_PARTY))
        .withMessageContaining("--key-env");
  }

  @Test
  void aNamedKeyGoesWhereTheOperatorSendsIt() {
    assertThat(find(KeySource.variable("OPENAI_API_KEY"), THIRD_PARTY)).contains("sk-mine");
    assertThat(find(KeySource.variable("OPENAI_API_KEY"), LOCAL)).contains("sk-mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"EMPTY", "UNSET"})
  void onlyALoopbackServerMayHaveNoKey(String variable) {
    assertThat(find(KeySource.variable(variable), LOCAL)).isEmpty();
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> find(KeySource.variable(variable), OPENAI))
        .withMessageStartingWith(variable + " is empty or not set");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2\n", "hunter2\r\nX-Other: 1", "Bearer hunter2", "hunter2é"})
  void aMalformedKeyIsRefusedAndNeverShown(String key) {
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> find(KeySource.host(() -> key), LOCAL))
        .withMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sk-proj-hunter2", "gsk_hunter2"})
  void aKeyGivenInPlaceOfItsVariableIsNeverShown(String key) {
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> find(KeySource.variable(key), OPENAI))
        .withMessageNotContaining("hunter2");
  }
}
