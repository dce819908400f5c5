package dev.successor.cli;

import dev.successor.RunOptions;
import dev.successor.api.SuccessorException;
import java.time.ZoneId;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where a web task's browser appears to be. */
final class RegionOptions {
  @Option(
      names = "--locale",
      paramLabel = "TAG",
      description = "The pages' language and formats, such as de-DE (default: en-US).")
  private @Nullable String locale;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "The pages' time zone, such as Asia/Tokyo (default: UTC in a container).")
  private @Nullable String timeZone;

  /** Checks the flags now, and returns what sets them on a run. */
  Consumer<RunOptions.Builder> settings() {
    Optional<Locale> language = Optional.ofNullable(locale).map(RegionOptions::locale);
    Optional<ZoneId> zone = Optional.ofNullable(timeZone).map(RegionOptions::zone);
    return options -> {
      language.ifPresent(options::locale);
      zone.ifPresent(options::timeZone);
    };
  }

  // People also give it as LANG has it: de_DE.UTF-8.
  private static Locale locale(String flag) {
    String tag = flag.strip().replaceFirst("[.@].*", "").replace('_', '-');
    if (!tag.matches("(?i)[a-z]{2,3}(-[a-z0-9]{1,8}){0,16}")) {
      throw notALocale();
    }
    try {
      return new Locale.Builder().setLanguageTag(tag).build();
    } catch (IllformedLocaleException e) {
      throw notALocale();
    }
  }

  private static SuccessorException notALocale() {
    return Invocation.invalid(
        "--locale takes a language and perhaps a country, such as de or de-DE");
  }

  private static ZoneId zone(String flag) {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(flag.strip().replace(' ', '_')::equalsIgnoreCase)
        .findAny()
        .map(ZoneId::of)
        .orElseThrow(
            () ->
                Invocation.invalid(
                    "--timezone takes a name such as Asia/Tokyo or UTC, and not an offset"));
  }
}
