package dev.successor.provider.visionjson;

/**
 * How a model counts across a screenshot. Models keep to the way that they were trained, whatever a
 * prompt says, and their numbers do not reveal it. Later releases may add spaces.
 */
public enum CoordinateSpace {
  /** The screenshot's own pixels. */
  PIXELS,
  /** 0 to 1000 along each side, as Qwen3-VL counts. */
  THOUSANDTHS,
  /** 0.0 to 1.0 along each side. */
  FRACTIONS,
  /**
   * Pixels of the screenshot with each side rounded to a multiple of 28, as Qwen2.5-VL counts. The
   * server's pixel budget must be large enough that it shrinks the picture no further.
   */
  RESIZED_PIXELS
}
