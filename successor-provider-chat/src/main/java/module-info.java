import org.jspecify.annotations.NullMarked;

/** A driver for any chat model with tool calls. */
@NullMarked
module dev.successor.provider.chat {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires transitive dev.successor.core;

  exports dev.successor.provider.chat;
}
