package dev.successor.cli;

import dev.successor.api.Origin;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags that lend what a model must not see. */
final class SecretOptions {
  private static final Pattern SECRET = Pattern.compile("([^@=]+)@([^=]+)=([A-Z_][A-Z0-9_]*)");

  /** Gives the value of a variable that a flag names. */
  interface Values {
    /** Stands in where a permit is all that is wanted, since that binds no value. */
    Values UNREAD = (flag, variable) -> "unreadunreadunread";

    String of(String flag, String variable);
  }

  private record Named(String name, String origin, String value) {
    @Override
    public String toString() {
      return name;
    }
  }

  @Option(
      names = "--secret",
      paramLabel = "NAME@ORIGIN=VARIABLE",
      description = "Lets the model type a variable's value, unseen, on a site. Repeatable.")
  private List<String> secrets = new ArrayList<>();

  @Option(
      names = "--totp",
      paramLabel = "NAME@ORIGIN=VARIABLE",
      description = "The same for the current one-time code of the seed in a variable. Repeatable.")
  private List<String> seeds = new ArrayList<>();

  @Option(
      names = "--site-header",
      paramLabel = "NAME@ORIGIN=VARIABLE",
      description = "Sends a variable's value as a header to one site's server. Repeatable.")
  private List<String> headers = new ArrayList<>();

  List<Secret> secrets(Values values) {
    return Stream.concat(
            read("--secret", secrets, values)
                .map(each -> Secret.of(each.name(), each.origin(), each.value())),
            read("--totp", seeds, values)
                .map(each -> Secret.totp(each.name(), each.origin(), each.value())))
        .toList();
  }

  /** Returns sites with the headers that are for them. */
  List<Site> withHeaders(List<Site> sites, Values values) {
    List<Site> lent = new ArrayList<>(sites);
    for (Named header : read("--site-header", headers, values).toList()) {
      Origin origin = Origin.parse(header.origin());
      if (sites.stream().noneMatch(site -> site.origin().equals(origin))) {
        throw Invocation.invalid("a --site-header is for " + origin + ", which is not a site");
      }
      lent.replaceAll(
          site ->
              site.origin().equals(origin) ? site.withHeader(header.name(), header.value()) : site);
    }
    return lent;
  }

  /** Reads each value from the environment. A name is not quoted back: it may be the value. */
  static Values valuesIn(Invocation invocation) {
    return (flag, name) ->
        invocation
            .variable(name)
            .orElseThrow(
                () -> Invocation.invalid("a " + flag + " names a variable that is not set"));
  }

  private static Stream<Named> read(String flag, List<String> arguments, Values values) {
    return arguments.stream()
        .map(
            argument -> {
              Matcher parts = SECRET.matcher(argument);
              if (!parts.matches()) {
                // The argument is not quoted back: it may hold the value by mistake.
                throw Invocation.invalid(
                    flag
                        + " takes NAME@ORIGIN=VARIABLE, naming a variable in capitals and never the value");
              }
              return new Named(parts.group(1), parts.group(2), values.of(flag, parts.group(3)));
            });
  }
}
