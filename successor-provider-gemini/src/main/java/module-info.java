import org.jspecify.annotations.NullMarked;

/** A supplier for the computer-use tool of Gemini. */
@NullMarked
module dev.successor.provider.gemini {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires transitive dev.successor.core;

  exports dev.successor.provider.gemini;
}
