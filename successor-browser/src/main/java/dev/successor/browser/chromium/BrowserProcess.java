package dev.successor.browser.chromium;

import java.io.InputStream;
import java.io.OutputStream;

/** The DevTools pipe of a started Chromium. */
public interface BrowserProcess extends AutoCloseable {
  /** Returns what the browser writes to descriptor 4. One thread reads it. */
  InputStream fromBrowser();

  /** Returns what the browser reads from descriptor 3. One thread writes and flushes it. */
  OutputStream toBrowser();

  /** Returns the bounded tail of the browser's standard error, for a failure's message. */
  String diagnostics();

  /** Ends the process and unblocks both streams. It is prompt and may be called again. */
  @Override
  void close();
}
