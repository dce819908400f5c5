package dev.successor.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.Session;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Origin;
import dev.successor.api.Site;
import dev.successor.api.StepResult;
import dev.successor.api.SuccessorException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** What one session's client has been shown. Not thread-safe. */
final class Views {
  private static final int HISTORY = 6;
  private static final float JPEG_QUALITY = 0.65f;
  private static final Pattern ORIGIN = Pattern.compile("https?://[^/?#\\s\"]*[^/?#\\s\":.,;]");

  private final ArrayNode history = Results.JSON.createArrayNode();
  private final Provisions provisions;
  private @Nullable Controls shown;

  Views(Provisions provisions) {
    this.provisions = provisions;
  }

  /** Returns the controls that a call's {@code observationId} names. */
  Controls require(JsonNode arguments) {
    if (shown == null || !shown.id().equalsIgnoreCase(arguments.path("observationId").asText())) {
      throw new SuccessorException(
          ErrorCode.STALE_OBSERVATION, "that is not the latest observationId; observe again");
    }
    return shown;
  }

  void remember(StepResult result) {
    if (result.status() == ActionResult.Status.OBSERVED) {
      history.add(Results.step(result));
      if (history.size() > HISTORY) {
        history.remove(0);
      }
    }
  }

  Result show(Session session, Controls controls, boolean screenshot) {
    shown = controls;
    Observation page = session.observe();
    ObjectNode json = Results.JSON.createObjectNode().put("observationId", controls.id());
    json.set("screen", Results.tree(controls.toJson()));
    json.set("history", history.deepCopy());
    ArrayNode notes = json.put("settled", page.isSettled()).putArray("notes");
    var text = new StringBuilder("observationId " + controls.id() + "\n" + controls.toText());
    for (Note note : page.notes()) {
      String words = note.text() + remedy(note);
      notes.addObject().put("kind", Results.lower(note.kind())).put("text", words);
      text.append("\n[" + Results.lower(note.kind()) + " " + Results.quote(words) + "]");
    }
    text.append(page.isSettled() ? "" : "\n[still changing]");
    return new Result(
        text.toString(),
        json,
        screenshot ? jpeg(page.png()) : Optional.empty(),
        /* isError= */ false);
  }

  /** Names the flag that would have prevented a refusal, if one would have. */
  private String remedy(Note note) {
    boolean write = note.kind() == Note.Kind.WRITE_REFUSED;
    if (!write
        && note.kind() != Note.Kind.NAVIGATION_REFUSED
        && note.kind() != Note.Kind.TAB_REFUSED) {
      return "";
    }
    return ORIGIN
        .matcher(note.text())
        .results()
        .map(MatchResult::group)
        .findFirst()
        .flatMap(Origin::of)
        .filter(
            origin ->
                provisions
                    .kindOf(origin)
                    .map(kind -> write && kind == Site.Kind.PUBLIC)
                    .orElse(true))
        .map(origin -> " " + Provisions.howToAllow(origin, write))
        .orElse("");
  }

  /** Returns a screenshot as a JPEG in Base64, unless the browser's picture cannot be decoded. */
  private static Optional<String> jpeg(byte[] png) {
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
      settings.setCompressionQuality(JPEG_QUALITY);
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
