package dev.successor.cli.mcp;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Optional;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Makes a screenshot small enough for the clients' limits. */
final class Jpeg {
  private static final float QUALITY = 0.65f;

  private Jpeg() {}

  /** Returns a PNG as a JPEG in Base64, unless the browser's picture cannot be decoded. */
  static Optional<String> of(byte[] png) {
    var bytes = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      BufferedImage picture =
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
      // A PNG may have a palette or an alpha channel, and a JPEG may not.
      int width = picture.getWidth();
      int height = picture.getHeight();
      var opaque = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
      opaque
          .getRaster()
          .setDataElements(
              0, 0, width, height, picture.getRGB(0, 0, width, height, null, 0, width));
      ImageWriteParam settings = writer.getDefaultWriteParam();
      settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      settings.setCompressionQuality(QUALITY);
      writer.setOutput(out);
      writer.write(null, new IIOImage(opaque, null, null), settings);
    } catch (IOException e) {
      return Optional.empty();
    } finally {
      writer.dispose();
    }
    return Optional.of(Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }
}
