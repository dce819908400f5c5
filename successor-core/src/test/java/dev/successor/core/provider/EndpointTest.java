package dev.successor.core.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.successor.api.SuccessorException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
  @ParameterizedTest
  @CsvSource({
    "https://Models.example/v1///, https://Models.example/v1",
    "http://localhost:11434/v1/, http://localhost:11434/v1",
    "http://127.0.0.1:8000, http://127.0.0.1:8000",
    "http://[::1]:8000/v1, http://[::1]:8000/v1"
  })
  void losesItsTrailingSlashesAndNothingElse(String written, String bound) {
    assertThat(Endpoint.parse(written)).hasToString(bound);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://models.example/hunter2",
        "http://localhost.example/hunter2",
        "http://127.0.0.2/hunter2",
        "https://me:hunter2@models.example/v1",
        "https://models.example/v1?key=hunter2",
        "https://models.example/v1#hunter2",
        "https://models.example/v1 hunter2",
        "ftp://models.example/hunter2",
        "hunter2"
      })
  void refusesAnUnsafeUrlWithoutQuotingIt(String url) {
    assertThatExceptionOfType(SuccessorException.class)
        .isThrownBy(() -> Endpoint.parse(url))
        .withMessageContaining("base URL")
        .withMessageNotContaining("hunter2");
  }

  @Test
  void onlyAzureHostsGetAzuresHeaderUnlessTheHostSaysOtherwise() {
    ProviderOptions options = ProviderOptions.of(Vendor.OPENAI, "model", 100);
    ProviderOptions azure = options.withBaseUrl("https://acme.openai.azure.com/openai/v1");

    assertThat(options.usesApiKeyHeader()).isFalse();
    assertThat(azure.usesApiKeyHeader()).isTrue();
    assertThat(azure.withApiKeyHeader(false).usesApiKeyHeader()).isFalse();
    assertThat(Endpoint.parse("https://acme.openai.azure.com.example").isAzure()).isFalse();
  }
}
