import org.jspecify.annotations.NullMarked;

/** A supplier for the computer tool of OpenAI's Responses API. */
@NullMarked
module dev.successor.provider.responses {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires transitive dev.successor.core;

  exports dev.successor.provider.responses;
}
