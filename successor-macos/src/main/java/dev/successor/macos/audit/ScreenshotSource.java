package dev.successor.macos.audit;

/** The audit's only view of a disk. */
public interface ScreenshotSource {
  /** The most that a screenshot may weigh. */
  int MAX_BYTES = ImageCheck.MAX_BYTES;

  /** What is at a path. */
  sealed interface Found {}

  /** A regular file that was written during the turn. */
  final class Content implements Found {
    private final byte[] bytes;

    /** Takes over the bytes. */
    public Content(byte[] bytes) {
      this.bytes = bytes;
    }

    byte[] bytes() {
      return bytes;
    }
  }

  /** Something that is no evidence, for a reason. */
  record Unfit(String reason) implements Found {}

  /** Nothing, because the stream was recorded elsewhere or long ago. */
  record Elsewhere() implements Found {}

  /** Looks at a path that the turn's own results name, or that is in the helper's folder. */
  Found read(String path);

  /** Tells whether a path is directly in the folder where the helper saves screenshots. */
  default boolean isHelpers(String path) {
    return false;
  }
}
