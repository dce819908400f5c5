package dev.successor.internal;

import java.math.BigDecimal;

/** Amounts of money, which are exact decimals and are stored as text. */
public final class Dollars {
  private static final BigDecimal MOST = BigDecimal.valueOf(1_000_000);
  private static final int MAX_DECIMALS = 9;

  private Dollars() {}

  /** Reads digits with perhaps a point, as a person or {@link #text} writes them. */
  public static BigDecimal parse(String field, String text) {
    Require.that(
        text.matches("\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20}"),
        field + " must be a number of dollars written like 2 or 0.25, but is " + Text.quote(text));
    return new BigDecimal(text);
  }

  /** Returns an amount that a host may set: 0 to 1,000,000, with up to nine decimal places. */
  public static BigDecimal require(String field, BigDecimal amount) {
    Require.that(
        amount.signum() >= 0
            && amount.compareTo(MOST) <= 0
            && amount.stripTrailingZeros().scale() <= MAX_DECIMALS,
        field + " must be from 0 to 1,000,000 dollars, with up to nine decimal places");
    return plain(amount);
  }

  /** Returns an amount in its one form, so that equal amounts are equal. */
  public static BigDecimal plain(BigDecimal amount) {
    return new BigDecimal(text(amount));
  }

  /** Writes an amount with no exponent and no trailing zero. */
  public static String text(BigDecimal amount) {
    return amount.stripTrailingZeros().toPlainString();
  }
}
