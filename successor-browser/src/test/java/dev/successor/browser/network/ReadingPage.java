package dev.successor.browser.network;

/** The interest of a page that reads its answer as it comes, and never gives it up. */
final class ReadingPage implements Interest {
  @Override
  public boolean isLost() {
    return false;
  }

  @Override
  public void whenLost(Runnable task) {}

  @Override
  public boolean takesStream() {
    return true;
  }

  @Override
  public boolean confirm() {
    return true;
  }
}
