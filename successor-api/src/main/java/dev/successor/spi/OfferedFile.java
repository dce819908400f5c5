package dev.successor.spi;

import dev.successor.internal.Require;
import dev.successor.internal.Text;

/** A file that a page offers as a download. All of it is untrusted. */
public final class OfferedFile {
  /** The size of the largest download. */
  public static final int MAX_BYTES = 1_000_000_000;

  private final String url;
  private final String name;
  private final long size;

  private OfferedFile(String url, String name, long size) {
    this.url = url;
    this.name = name;
    this.size = size;
  }

  /** Describes a file. A data URL is cut before its content, and a name to 255 characters. */
  public static OfferedFile of(String url, String name, long size) {
    String start = Text.bounded(url, 65_536);
    return new OfferedFile(
        start.startsWith("data:") ? start.split(",", 2)[0] : start,
        Text.bounded(name, 255),
        Require.inLongRange("a download's size", size, 0, Long.MAX_VALUE));
  }

  /** Returns where it comes from. */
  public String url() {
    return url;
  }

  /** Returns the name that the page or its server suggests, which is no safe name for a file. */
  public String name() {
    return name;
  }

  /** Returns its size in bytes. */
  public long size() {
    return size;
  }

  @Override
  public String toString() {
    return Text.quote(name) + " (" + size + " bytes)";
  }
}
