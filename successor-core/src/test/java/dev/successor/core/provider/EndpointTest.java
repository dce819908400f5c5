package dev.successor.core.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.provider.ModelService;
import java.util.List;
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
    ModelService openAi = ModelService.openAi("model");
    ModelService azure = openAi.withBaseUrl("https://acme.openai.azure.com/openai/v1");

    assertThat(
            List.of(
                openAi, azure, azure.withKeyHeader("Authorization"), azure.withTokens(() -> "t")))
        .map(service -> service.identity("any", JsonObject.empty()).settings().string("key_header"))
        .containsExactly("authorization", "api-key", "authorization", "authorization");
    assertThat(Endpoint.parse("https://acme.openai.azure.com.example").isAzure()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "https://api.anthropic.com/v1, 529, true",
    "https://api.anthropic.com/v1, 200, false",
    "https://generativelanguage.googleapis.com/v1beta, 500, true",
    "https://acme.openai.azure.com/openai/v1, 429, true",
    "https://acme.openai.azure.com/openai/v1, 408, false",
    "https://api.openai.com/v1, 429, false",
    "https://gateway.test/v1, 429, false"
  })
  void anErrorIsFreeOnlyWhereTheProviderIsKnownToWaiveIt(String url, int status, boolean free) {
    assertThat(Endpoint.parse(url).waives(status)).isEqualTo(free);
  }
}
