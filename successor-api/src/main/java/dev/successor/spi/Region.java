package dev.successor.spi;

import dev.successor.internal.Require;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;

/** The locale and time zone that a host has chosen for a run's pages. Immutable. */
public final class Region {
  /** Leaves both to the browser, which in a container has {@code en-US} and UTC. */
  public static final Region UNSET = new Region(Optional.empty(), Optional.empty());

  private final Optional<Locale> locale;
  private final Optional<ZoneId> timeZone;

  private Region(Optional<Locale> locale, Optional<ZoneId> timeZone) {
    this.locale = locale;
    this.timeZone = timeZone;
  }

  /** Returns this region with a locale, which must have a language of two or three letters. */
  public Region withLocale(Locale locale) {
    Require.that(
        locale.getLanguage().matches("[a-z]{2,3}"),
        "a locale is a language and perhaps a country, such as de or de-DE");
    return new Region(Optional.of(Locale.forLanguageTag(locale.toLanguageTag())), timeZone);
  }

  /**
   * Returns this region with a time zone, which must be UTC or have a name in the IANA database.
   */
  public Region withTimeZone(ZoneId zone) {
    ZoneId named = zone.equals(ZoneOffset.UTC) ? ZoneId.of("UTC") : zone;
    Require.that(
        ZoneId.getAvailableZoneIds().contains(named.getId()),
        "a time zone is a name such as Asia/Tokyo or UTC, and not an offset");
    return new Region(locale, Optional.of(named));
  }

  /** Returns the language that pages are asked for, and in which they format numbers and dates. */
  public Optional<Locale> locale() {
    return locale;
  }

  /** Returns the zone in which pages show times. */
  public Optional<ZoneId> timeZone() {
    return timeZone;
  }
}
