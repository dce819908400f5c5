package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.successor.api.Viewport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Draws bits as black and white bars. ImageIO would bring in java.desktop, and is far slower. */
final class BarcodePng {
  private static final long SIGNATURE = 0x89504e470d0a1a0aL;
  private static final int BAR_HEIGHT = 16;

  private BarcodePng() {}

  /** Returns a screen with the bits, which must fit its width, at the top left. */
  static byte[] draw(byte[] bits, Viewport size) {
    int stride = 1 + (size.width() + 7) / 8; // A filter byte, then a bit for each pixel.
    byte[] rows = new byte[stride * size.height()];
    for (int y = 0; y < BAR_HEIGHT; y++) {
      System.arraycopy(bits, 0, rows, y * stride + 1, bits.length);
    }
    byte[] header =
        ByteBuffer.allocate(13).putInt(size.width()).putInt(size.height()).put((byte) 1).array();

    var png = new ByteArrayOutputStream();
    png.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(SIGNATURE).array());
    png.writeBytes(chunk("IHDR", header));
    png.writeBytes(chunk("IDAT", deflate(rows)));
    png.writeBytes(chunk("IEND", new byte[0]));
    return png.toByteArray();
  }

  private static byte[] chunk(String type, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
    chunk.putInt(data.length).put(type.getBytes(US_ASCII)).put(data);
    var crc = new CRC32();
    crc.update(chunk.array(), 4, 4 + data.length);
    return chunk.putInt((int) crc.getValue()).array();
  }

  private static byte[] deflate(byte[] data) {
    var result = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(result)) {
      out.write(data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return result.toByteArray();
  }
}
