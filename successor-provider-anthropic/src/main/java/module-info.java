import org.jspecify.annotations.NullMarked;

/** A supplier for the computer toolset of Anthropic's Messages API. */
@NullMarked
module dev.successor.provider.anthropic {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires transitive dev.successor.core;

  exports dev.successor.provider.anthropic;
}
