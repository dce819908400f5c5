package dev.successor.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Task;
import dev.successor.provider.ModelService;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.ScriptedProvider;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InHouseSupplierTest {
  @TempDir private Path folder;

  @Test
  void aSupplierFromTheKitIsRetriedPricedAndHeldToARecord() {
    String usage =
        ",\"usage\":{\"prompt_tokens\":1000,\"completion_tokens\":10,\"total_tokens\":1010}}";
    FakeActuator computer = FakeActuator.create();
    try (var server =
            ScriptedProvider.builder()
                .raw(429, "{}")
                .raw(200, "{\"actions\":[{\"type\":\"type\",\"text\":\"A-7\"}]" + usage)
                .raw(
                    200, "{\"answer\":\"{\\\"number\\\":\\\"A-7\\\",\\\"total\\\":19.90}\"" + usage)
                .start();
        Successor successor =
            Successor.builder()
                .home(folder.resolve("home"))
                .actuator(computer)
                .supplier(
                    server.label(
                        new InHouseSupplier(
                            ModelService.of("clerk", server.baseUrl(), "CLERK_KEY"))))
                .build()) {
      Task task =
          Task.inline("Read the invoice.", "<input>")
              .rights(InputRights.SYNTHETIC, "CC0-1.0")
              .build();

      assertThat(InvoiceRun.read(successor, task, folder.resolve("out")))
          .contains(new InvoiceRun.Invoice("A-7", new BigDecimal("19.90"), Optional.empty()));
      assertThat(computer.performed()).containsExactly(Action.type("A-7"));
      assertThat(server.requests().get(0).body()).contains("must fit this JSON Schema");
    }
  }
}
