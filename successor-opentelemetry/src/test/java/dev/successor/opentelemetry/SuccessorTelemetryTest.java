package dev.successor.opentelemetry;

import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Confirmations;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.spi.Advice;
import dev.successor.spi.Usage;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.Faults;
import dev.successor.testkit.InMemoryJournal;
import dev.successor.testkit.ScriptedSupplier;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SuccessorTelemetryTest {
  @RegisterExtension static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

  private static final String ORIGIN = "https://app.test";
  // The fourth of the form's seven rows.
  private static final Action SEND = Action.click(100, 384);

  @TempDir Path folder;

  @Test
  void runCallsActionsAndWritesAreSpansUnderTheHostsTraceAndHoldNoText() {
    Span request = OTEL.getOpenTelemetry().getTracer("host").spanBuilder("request").startSpan();
    try (Scope unused = request.makeCurrent()) {
      run(
          Successor.builder(),
          Advice.act(List.of(Action.type("marker7"), SEND)).withUsage(Usage.of(7, 20, 1, 3)),
          Advice.done("Sent marker7."));
    }

    SpanData run = span("invoke_agent successor");
    assertThat(run.getParentSpanId()).isEqualTo(request.getSpanContext().getSpanId());
    assertThat(
            OTEL.getSpans().stream().filter(span -> span.getParentSpanId().equals(run.getSpanId())))
        .extracting(span -> span.getAttributes().get(stringKey("gen_ai.operation.name")))
        .containsExactlyInAnyOrder("chat", "chat", "execute_tool", "execute_tool", "execute_tool");
    assertThat(run.getAttributes().get(longKey("gen_ai.usage.input_tokens"))).isEqualTo(28);
    assertThat(span("execute_tool site_write").getAttributes().get(stringKey("error.type")))
        .isEqualTo("503");
    assertThat(OTEL.getMetrics())
        .extracting(MetricData::getName)
        .containsExactlyInAnyOrder("gen_ai.client.operation.duration", "gen_ai.client.token.usage");
    assertThat(OTEL.getSpans() + " " + OTEL.getMetrics()).doesNotContain("marker7", "Send");
  }

  @Test
  void deniedEffectIsASpanThatDidNotRun() {
    run(
        Successor.builder().authority(Confirmations.asking((question, effect) -> false)),
        Advice.act(List.of(SEND)),
        Advice.done("No."));

    assertThat(span("execute_tool click").getAttributes().get(stringKey("error.type")))
        .isEqualTo("not_run");
  }

  @Test
  void runThatGetsNoReceiptStillEndsItsSpans() {
    Faults faults = Faults.create();
    faults.runAt(Faults.Moment.JOURNAL_WRITE, 4, () -> faults.failAt(Faults.Moment.JOURNAL_WRITE));
    Successor.Builder failing = Successor.builder().journal(faults.in(InMemoryJournal.create()));

    assertThatThrownBy(() -> run(failing, Advice.done("Done."))).hasMessageContaining("no receipt");

    assertThat(span("invoke_agent successor").getAttributes().get(stringKey("error.type")))
        .isEqualTo("journal_failed");
  }

  private void run(Successor.Builder builder, Advice... script) {
    builder
        .home(folder.resolve("home"))
        .actuator(FakeActuator.withForm(write -> CompletableFuture.completedFuture(503)))
        .supplier(ScriptedSupplier.of(script));
    Task task =
        Task.web("Send marker7.", ORIGIN + "/marker7")
            .rights(InputRights.SYNTHETIC, "Ours")
            .build();
    RunOptions options =
        RunOptions.builder().site(Site.server(ORIGIN, URI.create("http://127.0.0.1:9"))).build();
    try (Successor successor =
        SuccessorTelemetry.instrument(builder, OTEL.getOpenTelemetry()).build()) {
      successor.runUnattended(successor.prepare(task, options), folder.resolve("output"));
    }
  }

  private static SpanData span(String name) {
    return OTEL.getSpans().stream()
        .filter(span -> span.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
