package dev.successor.cli;

import dev.successor.api.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The flag that lets a model type what it must not see. */
final class SecretOptions {
  private static final Pattern SECRET = Pattern.compile("([^@=]+)@([^=]+)=([A-Z_][A-Z0-9_]*)");

  @Option(
      names = "--secret",
      paramLabel = "NAME@ORIGIN=VARIABLE",
      description = "Lets the model type a variable's value, unseen, on a site. Repeatable.")
  private List<String> flags = new ArrayList<>();

  /**
   * Returns the secrets.
   *
   * @param secretValue gives the value for the name of a variable
   */
  List<Secret> secrets(UnaryOperator<String> secretValue) {
    return flags.stream().map(flag -> secret(flag, secretValue)).toList();
  }

  /** Reads each value from the environment. A name is not quoted back: it may be the value. */
  static UnaryOperator<String> valuesIn(Invocation invocation) {
    return name ->
        invocation
            .variable(name)
            .orElseThrow(() -> Invocation.invalid("a --secret names a variable that is not set"));
  }

  private static Secret secret(String flag, UnaryOperator<String> secretValue) {
    Matcher parts = SECRET.matcher(flag);
    if (!parts.matches()) {
      // The flag is not quoted back: it may hold the value by mistake.
      throw Invocation.invalid(
          "--secret takes NAME@ORIGIN=VARIABLE, naming a variable in capitals and never the value");
    }
    return Secret.of(parts.group(1), parts.group(2), secretValue.apply(parts.group(3)));
  }
}
