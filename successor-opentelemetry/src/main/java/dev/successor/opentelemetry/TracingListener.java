package dev.successor.opentelemetry;

import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.api.Outcome;
import dev.successor.api.RunRecord;
import dev.successor.api.SuccessorException;
import dev.successor.api.TokenUsage;
import dev.successor.spi.RunListener;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Turns what a run's record says into spans and metrics. Thread-safe. */
final class TracingListener implements RunListener {
  private static final String SCOPE = "dev.successor";
  private static final String OPERATION = "gen_ai.operation.name";
  private static final String ERROR = "error.type";

  /** A span that is open, with the few attributes by which it is also measured. */
  private record Operation(Span span, Attributes measuredBy, long startNanos) {}

  private record Run(Operation whole, Attributes model, Map<String, Operation> effects) {}

  private final Tracer tracer;
  private final DoubleHistogram durations;
  private final LongHistogram tokens;
  private final Map<String, Run> runs = new ConcurrentHashMap<>();

  TracingListener(OpenTelemetry telemetry) {
    tracer = telemetry.getTracer(SCOPE);
    Meter meter = telemetry.getMeter(SCOPE);
    durations =
        meter
            .histogramBuilder("gen_ai.client.operation.duration")
            .setUnit("s")
            .setExplicitBucketBoundariesAdvice(
                Stream.iterate(0.01, limit -> limit * 2).limit(14).toList())
            .build();
    tokens =
        meter
            .histogramBuilder("gen_ai.client.token.usage")
            .ofLongs()
            .setUnit("{token}")
            .setExplicitBucketBoundariesAdvice(
                Stream.iterate(1L, limit -> limit * 4).limit(14).toList())
            .build();
  }

  @Override
  public void runStarted(RunRecord run) {
    JsonObject provider = run.toJson().object("provider");
    Attributes model =
        Attributes.builder()
            .put("gen_ai.provider.name", providerName(provider.string("mode")))
            .put("gen_ai.request.model", provider.string("model"))
            .build();
    SpanBuilder span =
        tracer
            .spanBuilder("invoke_agent successor")
            .setAttribute("gen_ai.agent.name", "successor")
            .setAttribute("gen_ai.conversation.id", run.runId());
    Operation whole = start(span, model.toBuilder().put(OPERATION, "invoke_agent").build());
    runs.put(run.runId(), new Run(whole, model, new ConcurrentHashMap<>()));
  }

  @Override
  public void effectReserved(EffectRecord effect) {
    runOf(effect).ifPresent(run -> run.effects().put(effect.id(), start(run, effect)));
  }

  @Override
  public void effectEnded(EffectRecord effect) {
    runOf(effect).ifPresent(run -> end(run, effect));
  }

  @Override
  public void runEnded(Outcome outcome) {
    Run run = runs.remove(outcome.runId());
    if (run != null) {
      run.whole().span().setAttribute("successor.unknown_effects", outcome.unknownEffects().size());
      setUsage(run.whole().span(), outcome.usage());
      end(run.whole(), outcome.error().map(TracingListener::spell));
    }
  }

  @Override
  public void runLost(String runId, SuccessorException why) {
    Run run = runs.remove(runId);
    if (run != null) {
      run.effects().values().forEach(effect -> end(effect, Optional.of("unknown")));
      end(run.whole(), Optional.of(spell(why.code())));
    }
  }

  private Optional<Run> runOf(EffectRecord effect) {
    return Optional.ofNullable(runs.get(effect.runId()));
  }

  private Operation start(Run run, EffectRecord effect) {
    Context parent = Context.current().with(run.whole().span());
    if (effect.kind() == EffectRecord.Kind.PROVIDER_CALL) {
      String model = run.model().get(AttributeKey.stringKey("gen_ai.request.model"));
      SpanBuilder call = tracer.spanBuilder("chat " + model).setSpanKind(SpanKind.CLIENT);
      return start(call.setParent(parent), run.model().toBuilder().put(OPERATION, "chat").build());
    }
    String tool = effect.action().map(action -> spell(action.type())).orElse(spell(effect.kind()));
    SpanBuilder span =
        tracer
            .spanBuilder("execute_tool " + tool)
            .setParent(parent)
            .setAttribute("gen_ai.tool.call.id", effect.id());
    // The permit binds a site's origin. Its path is the page's, and may hold anything.
    effect
        .url()
        .flatMap(Origin::of)
        .ifPresent(site -> span.setAttribute("server.address", site.host()));
    return start(
        span,
        Attributes.builder().put(OPERATION, "execute_tool").put("gen_ai.tool.name", tool).build());
  }

  private static Operation start(SpanBuilder span, Attributes measuredBy) {
    return new Operation(
        span.setAllAttributes(measuredBy).startSpan(), measuredBy, System.nanoTime());
  }

  private void end(Run run, EffectRecord effect) {
    // One that was denied was never reserved.
    Operation operation =
        Objects.requireNonNullElseGet(run.effects().remove(effect.id()), () -> start(run, effect));
    effect
        .httpStatus()
        .ifPresent(status -> operation.span().setAttribute("http.response.status_code", status));
    effect
        .usage()
        .ifPresent(
            used -> {
              setUsage(operation.span(), used);
              tokens.record(allInput(used), with(operation, "gen_ai.token.type", "input"));
              tokens.record(used.output(), with(operation, "gen_ai.token.type", "output"));
            });
    Optional<String> error =
        effect.status() == EffectRecord.Status.DONE
            ? effect.httpStatus().stream()
                .filter(status -> status >= 400)
                .mapToObj(Integer::toString)
                .findAny()
            : Optional.of(spell(effect.status()));
    end(operation, error);
  }

  private void end(Operation operation, Optional<String> error) {
    error.ifPresent(type -> operation.span().setAttribute(ERROR, type).setStatus(StatusCode.ERROR));
    operation.span().end();
    durations.record(
        (System.nanoTime() - operation.startNanos()) / 1e9,
        error.map(type -> with(operation, ERROR, type)).orElse(operation.measuredBy()));
  }

  private static void setUsage(Span span, TokenUsage used) {
    if (used.calls() > used.unreportedCalls()) {
      span.setAttribute("gen_ai.usage.input_tokens", allInput(used))
          .setAttribute("gen_ai.usage.cache_read.input_tokens", used.cacheRead())
          .setAttribute("gen_ai.usage.cache_creation.input_tokens", used.cacheWrite())
          .setAttribute("gen_ai.usage.output_tokens", used.output());
    }
  }

  private static long allInput(TokenUsage used) {
    return used.input() + used.cacheRead() + used.cacheWrite();
  }

  private static Attributes with(Operation operation, String key, String value) {
    return operation.measuredBy().toBuilder().put(key, value).build();
  }

  // The conventions name a provider by the protocol that it speaks.
  private static String providerName(String mode) {
    return switch (mode) {
      case "responses", "vision-json", "chat", "chat-decide" -> "openai";
      case "gemini" -> "gcp.gemini";
      default -> mode;
    };
  }

  private static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
