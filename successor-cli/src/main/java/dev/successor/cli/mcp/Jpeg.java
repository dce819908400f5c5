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
      // A JPEG has no alpha channel, which a PNG may.
      var opaque =
          new BufferedImage(picture.getWidth(), picture.getHeight(), BufferedImage.TYPE_3BYTE_BGR);
      opaque
          .getRaster()
          .setRect(
              picture
                  .getRaster()
                  .createChild(
                      0, 0, picture.getWidth(), picture.getHeight(), 0, 0, new int[] {0, 1, 2}));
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
