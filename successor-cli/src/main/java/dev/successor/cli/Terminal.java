package dev.successor.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.successor.api.JsonObject;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Lays text out so that what a page or a model wrote cannot steer the operator's terminal. */
final class Terminal {
  private static final Pattern STEERING =
      Pattern.compile("[\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]");

  private Terminal() {}

  static String line(String text) {
    return STEERING.matcher(text).replaceAll(" ").replaceAll("\\p{Cntrl}", " ");
  }

  static String json(JsonObject object) {
    var layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
    var factory = new JsonFactory();
    var text = new StringWriter();
    try (JsonParser in = factory.createParser(object.toString());
        JsonGenerator out = factory.createGenerator(text).setPrettyPrinter(layout)) {
      in.nextToken();
      out.copyCurrentStructure(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return STEERING
        .matcher(text.toString())
        .replaceAll(found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
  }
}
