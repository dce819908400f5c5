import org.jspecify.annotations.NullMarked;

/** A supplier for Claude's computer tools, at Anthropic and on other clouds. */
@NullMarked
module dev.successor.provider.anthropic {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires transitive dev.successor.core;

  exports dev.successor.provider.anthropic;
}
