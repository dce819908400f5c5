package dev.successor.browser.network;

/** One HTTP header line. A name may be repeated, as {@code Set-Cookie} is. */
public record Header(String name, String value) {
  /** Tells whether the header has a name, whatever its case. */
  public boolean is(String name) {
    return this.name.equalsIgnoreCase(name);
  }

  /** Leaves out the value, which may be a credential. */
  @Override
  public String toString() {
    return name;
  }
}
