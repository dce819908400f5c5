package dev.successor.docker;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A version 1.x of the Engine API. A newer one may word a container differently, and {@link
 * Inspection} demands exact words, so none is used that the tests have not run on.
 */
record ApiVersion(int minor) {
  static final ApiVersion OLDEST = new ApiVersion(41);
  static final ApiVersion NEWEST = new ApiVersion(51);

  private static final Pattern FORM = Pattern.compile("1\\.([0-9]{1,4})");

  /**
   * Returns the newest version that both sides know.
   *
   * @param offered the engine's newest, or null if a proxy withheld it
   */
  static ApiVersion agree(@Nullable String offered) throws IOException {
    if (offered == null) {
      return OLDEST;
    }
    Matcher parts = FORM.matcher(offered);
    if (!parts.matches()) {
      throw new IOException("its API is no version from " + OLDEST + " to " + NEWEST);
    }
    return new ApiVersion(Math.min(Integer.parseInt(parts.group(1)), NEWEST.minor));
  }

  boolean isTested() {
    return minor >= OLDEST.minor;
  }

  @Override
  public String toString() {
    return "1." + minor;
  }
}
