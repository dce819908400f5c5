package dev.successor.browser.network;

/** Whether a page still wants the answer to a request. Once lost, it stays lost. Thread-safe. */
public interface Interest {
  /** The interest of a page that never gives a request up. */
  Interest LASTING =
      new Interest() {
        @Override
        public boolean isLost() {
          return false;
        }

        @Override
        public void whenLost(Runnable task) {}

        @Override
        public boolean confirm() {
          return true;
        }
      };

  /** Tells whether the answer is wanted as a download. */
  default Keeping keeping() {
    return Keeping.NEVER;
  }

  /** Tells, without blocking, whether the page is known to have given the request up. */
  boolean isLost();

  /** Runs a task, which must not block, once that is known. */
  void whenLost(Runnable task);

  /** Tells, without blocking, whether the page is known to read the answer as it comes. */
  default boolean takesStream() {
    return false;
  }

  /** Asks the browser, just before a write leaves, and tells whether the page still wants it. */
  boolean confirm() throws InterruptedException;
}
