package dev.successor.core.run;

import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.core.permit.Terms;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The lent values that no page may echo into the record, each with what stands for it. */
final class HiddenValues {
  private static final int SHORTEST = 4;

  private HiddenValues() {}

  /** Returns those that are known before a run starts. */
  static Map<String, String> of(Terms terms) {
    Map<String, String> hidden = new HashMap<>();
    terms.loans().state().exposeTokens().forEach(token -> hidden.put(token, "{{saved-state}}"));
    for (Site site : terms.sites()) {
      site.exposeHeaders()
          .forEach(
              (name, value) ->
                  partsOf(value).forEach(part -> hidden.put(part, "{{header:" + name + "}}")));
    }
    for (Secret secret : terms.secrets()) {
      secret
          .exposeSeed()
          .ifPresentOrElse(
              seed ->
                  spellingsOfSeed(seed)
                      .forEach(each -> hidden.put(each, "{{seed:" + secret.name() + "}}")),
              () -> hidden.put(secret.exposeValue(), secret.placeholder()));
    }
    return hidden;
  }

  /** Returns a one-time secret's codes over some time, whole and in the groups that pages show. */
  static Stream<String> codesOf(Secret secret, Instant from, Instant to) {
    return Stream.iterate(
            from, time -> time.isBefore(to.plusSeconds(1)), time -> time.plusSeconds(1))
        .map(secret::exposeValue)
        .distinct()
        .flatMap(
            code -> {
              String first = code.substring(0, code.length() / 2);
              String second = code.substring(first.length());
              return Stream.of(code, first + " " + second, first + "-" + second, inGroups(code, 1));
            });
  }

  // A server may quote a token without its scheme.
  private static Stream<String> partsOf(String header) {
    return Stream.of(header, header.replaceFirst("(?i)^(basic|bearer|token) +", ""))
        .filter(part -> part.length() >= SHORTEST);
  }

  private static Stream<String> spellingsOfSeed(String seed) {
    return Stream.of(seed, inGroups(seed, 4))
        .flatMap(each -> Stream.of(each, each.toLowerCase(Locale.ROOT)));
  }

  private static String inGroups(String text, int length) {
    return text.replaceAll(".{" + length + "}(?!$)", "$0 ");
  }
}
