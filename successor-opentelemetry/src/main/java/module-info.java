import org.jspecify.annotations.NullMarked;

/** Spans and metrics of runs, in OpenTelemetry's GenAI conventions. */
@NullMarked
module dev.successor.opentelemetry {
  requires transitive dev.successor.core;
  requires transitive io.opentelemetry.api;
  requires io.opentelemetry.context;

  exports dev.successor.opentelemetry;
}
