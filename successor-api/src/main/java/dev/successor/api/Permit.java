package dev.successor.api;

import dev.successor.internal.Require;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The digest of everything that shapes a run: task, rights, limits, provider, image and manifest.
 * Whoever approves a run hands its permit back, and a run that differs in any way is refused.
 * Receipts call it the {@code commitment}. It is not a secret, and anyone can compute it.
 */
public final class Permit {
  private final String hex;

  private Permit(String hex) {
    this.hex = hex;
  }

  /** Reads 64 hex digits in either case, ignoring white space around them. */
  public static Permit parse(String hex) {
    return new Permit(Require.sha256("a permit", hex.strip().toLowerCase(Locale.ROOT)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Permit that && hex.equals(that.hex);
  }

  @Override
  public int hashCode() {
    return hex.hashCode();
  }

  /** Returns the 64 lowercase hex digits. */
  @Override
  public String toString() {
    return hex;
  }
}
