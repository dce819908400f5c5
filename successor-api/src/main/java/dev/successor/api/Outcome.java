package dev.successor.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A run that has ended and whose signed receipt is written. A spent budget, a stop and a refusal
 * are outcomes too: look at {@link #state()}. Successor implements this, and may add methods.
 */
public interface Outcome extends RunRecord {
  /** Returns the folder that holds the receipt, the screenshots and the events. */
  Path folder();

  /** Returns the page's text when completion was claimed. */
  Optional<String> visibleText();

  /** Returns the first 100 distinct URLs that the page asked for and was refused. */
  List<String> refusedUrls();
}
