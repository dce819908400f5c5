import org.jspecify.annotations.NullMarked;

/** A supplier for vision models that answer in JSON through Chat Completions. */
@NullMarked
module dev.successor.provider.visionjson {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires transitive dev.successor.core;

  exports dev.successor.provider.visionjson;
}
