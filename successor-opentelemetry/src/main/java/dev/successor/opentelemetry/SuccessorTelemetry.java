package dev.successor.opentelemetry;

import dev.successor.Successor;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.context.Context;

/**
 * Reports each run, and each of its calls, actions and writes, as a span under the trace of whoever
 * started it, and measures their time and tokens. No goal, page text, typed text, path or message
 * is in any of them.
 */
public final class SuccessorTelemetry {
  private SuccessorTelemetry() {}

  /**
   * Adds a listener to a builder, and sets its context propagator to OpenTelemetry's. A host with a
   * propagator of its own sets that afterwards, and carries OpenTelemetry's context in it.
   */
  public static Successor.Builder instrument(Successor.Builder builder, OpenTelemetry telemetry) {
    return builder
        .addRunListener(new TracingListener(telemetry))
        .contextPropagator(() -> Context.current()::wrap);
  }
}
