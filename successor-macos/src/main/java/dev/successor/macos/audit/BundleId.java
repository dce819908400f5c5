package dev.successor.macos.audit;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.regex.Pattern;

/** The spelling of an app's bundle identifier. */
public final class BundleId {
  private static final Pattern FORM =
      Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]*+(?:\\.[A-Za-z0-9-]++)++");

  private BundleId() {}

  /** Tells whether a text is an exact ID, with no wildcard. */
  public static boolean isValid(String text) {
    return text.length() <= 255 && FORM.matcher(text).matches();
  }

  /** Returns an ID that a person typed or pasted, or refuses it. */
  public static String require(String typed) {
    String id = typed.strip();
    Require.that(
        isValid(id), Text.quote(typed) + " is not an exact bundle ID such as com.apple.calculator");
    return id;
  }
}
