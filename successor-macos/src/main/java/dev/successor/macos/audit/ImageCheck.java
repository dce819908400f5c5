package dev.successor.macos.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Tells whether some bytes are a screenshot that shows anything. */
final class ImageCheck {
  static final int MAX_BYTES = 20 << 20;

  private static final long MIN_PIXELS = 4096;
  private static final long MAX_PIXELS = 64L << 20;

  private ImageCheck() {}

  /** Returns the usual file extension of the bytes' format, if they have one of the three. */
  static Optional<String> format(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, 12), ISO_8859_1);
    if (start.startsWith("\211PNG\r\n\032\n")) {
      return Optional.of("png");
    }
    if (start.startsWith("\377\330\377")) {
      return Optional.of("jpeg");
    }
    return start.startsWith("RIFF") && start.endsWith("WEBP")
        ? Optional.of("webp")
        : Optional.empty();
  }

  /** Returns why a PNG or JPEG proves nothing, if it does not. */
  static Optional<String> objection(byte[] bytes, String format) {
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    try (var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      reader.setInput(input);
      long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
      if (pixels < MIN_PIXELS || pixels > MAX_PIXELS) {
        return Optional.of("it has " + pixels + " pixels, which no window's screenshot has");
      }
      return isFlat(reader.read(0)) ? Optional.of("it is blank") : Optional.empty();
    } catch (IOException | RuntimeException damaged) {
      // The JDK's decoders throw all manner of unchecked exceptions on a damaged file.
      return Optional.of("it cannot be decoded");
    } finally {
      reader.dispose();
    }
  }

  private static boolean isFlat(BufferedImage image) {
    int width = image.getWidth();
    int[] row = new int[width];
    int background = image.getRGB(0, 0);
    long allowance = (long) width * image.getHeight() / 10_000;
    for (int y = 0; y < image.getHeight() && allowance >= 0; y++) {
      image.getRGB(0, y, width, 1, row, 0, width);
      allowance -= Arrays.stream(row).filter(pixel -> pixel != background).count();
    }
    return allowance >= 0;
  }
}
