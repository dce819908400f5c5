import org.jspecify.annotations.NullMarked;

/** Successor's values and service provider interfaces. */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module dev.successor.api {
  requires transitive org.jspecify;

  exports dev.successor.api;
  exports dev.successor.spi;
  exports dev.successor.internal to
      dev.successor.browser,
      dev.successor.core,
      dev.successor.docker,
      dev.successor.kubernetes,
      dev.successor.macos,
      dev.successor.junit,
      dev.successor.provider.anthropic,
      dev.successor.provider.chat,
      dev.successor.provider.gemini,
      dev.successor.provider.responses,
      dev.successor.provider.visionjson,
      dev.successor.testkit;
}
