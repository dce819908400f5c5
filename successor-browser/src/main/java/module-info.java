import org.jspecify.annotations.NullMarked;

/** Chromium as a computer, driven over its DevTools pipe. */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module dev.successor.browser {
  requires transitive dev.successor.api;
  requires com.fasterxml.jackson.databind;
  requires org.apache.httpcomponents.core5.httpcore5;
  requires org.slf4j;

  exports dev.successor.browser;
  exports dev.successor.browser.chromium to
      dev.successor.docker,
      dev.successor.kubernetes;
}
