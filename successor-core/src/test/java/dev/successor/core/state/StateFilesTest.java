package dev.successor.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.Site;
import dev.successor.spi.BrowserState;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateFilesTest {
  private static final List<Site> SITES =
      List.of(Site.server("https://app.test", URI.create("http://127.0.0.1:3000")));
  private static final String STATE =
      """
      {"cookies": [{"name": "who", "value": "marée-77", "domain": "app.test", "expires": 4102444800.5}],
       "origins": []}
      """;

  @TempDir Path folder;

  @Test
  void theHashDoesNotDependOnHowTheFileWasSaved() throws IOException {
    Optional<String> plain = load(STATE.getBytes(UTF_8)).sha256();

    assertThat(load(("\ufeff" + STATE.replace("\n", "\r\n")).getBytes(UTF_8)).sha256())
        .isEqualTo(plain);
    assertThat(load(STATE.getBytes(StandardCharsets.UTF_16)).sha256()).isEqualTo(plain);
    assertThat(load(STATE.replace("77", "78").getBytes(UTF_8)).sha256()).isNotEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"marée-77\"|marée-77|line 1",
        "4102444800.5|4102444800000|cookies[0]: expires",
        "\"domain\"|\"host\"|cookies[0]: domain",
        "app.test|other.test|any of the run's sites",
        "[]|[{\"origin\": \"https://app.test\", \"indexedDB\": [{}]}]|origins[0]: indexedDB"
      })
  void aFaultIsNamedAndNoValueIsQuoted(String good, String bad, String cause) {
    assertThatThrownBy(() -> load(STATE.replace(good, bad).getBytes(UTF_8)))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("marée");
  }

  @Test
  void aFileThatHoldsSomethingElseIsNeverOverwritten() throws IOException {
    Path task = Files.writeString(folder.resolve("task.json"), "{\"goal\": \"Look.\"}");
    var files = new StateFiles(Optional.empty(), Optional.of(task), SITES);

    assertThatThrownBy(files::requireSavable).hasMessageContaining("not a storage state");
    assertThatThrownBy(() -> files.save(BrowserState.of(List.of(), List.of())))
        .hasMessageContaining("not a storage state");
    assertThat(task).content().contains("Look.");
  }

  @Test
  void runsThatSaveToOneFileAtOnceKeepEachOthersSites() throws Exception {
    Path shared = folder.resolve("shared.json");
    List<String> hosts = IntStream.range(0, 8).mapToObj(n -> "app" + n + ".test").toList();
    List<Callable<Object>> saves = new ArrayList<>();
    for (String host : hosts) {
      List<Site> site =
          List.of(Site.server("https://" + host, URI.create("http://127.0.0.1:3000")));
      BrowserState state = StateJson.read(STATE.replace("app.test", host).getBytes(UTF_8));
      var files = new StateFiles(Optional.empty(), Optional.of(shared), site);
      saves.add(Executors.callable(() -> files.save(state)));
    }

    ExecutorService threads = Executors.newFixedThreadPool(hosts.size());
    threads.invokeAll(saves);
    threads.shutdown();

    assertThat(shared).content().contains(hosts);
  }

  private StateFiles load(byte[] bytes) throws IOException {
    return new StateFiles(
        Optional.of(Files.write(folder.resolve("state.json"), bytes)), Optional.empty(), SITES);
  }
}
