package dev.successor.cli;

import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.TaskFile;
import dev.successor.api.ActionPolicy;
import dev.successor.api.Secret;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code prepare} and {@code run} share, and that a permit is made from. */
final class TaskOptions {
  private static final Pattern SECRET = Pattern.compile("([^@=]+)@([^=]+)=([A-Z_][A-Z0-9_]*)");

  @Parameters(paramLabel = "TASK", description = "A task or handoff file.")
  private Path task = Path.of("");

  @Mixin private BrowserOptions browser = new BrowserOptions();
  @Mixin private ProviderOptions provider = new ProviderOptions();
  @Mixin private SiteOptions sites = new SiteOptions();

  @Option(
      names = "--secret",
      paramLabel = "NAME@ORIGIN=VARIABLE",
      description = "Lets the model type a variable's value, unseen, on a site. Repeatable.")
  private List<String> secrets = new ArrayList<>();

  @Option(names = "--policy", paramLabel = "POLICY", description = "standard (default) or strict.")
  private @Nullable String policy;

  @Option(
      names = "--attempt",
      paramLabel = "ID",
      description = "Names another try at a task whose permit is spent.")
  private @Nullable String attempt;

  Successor successor(Invocation invocation) {
    Actuator actuator = browser.actuator(invocation);
    return invocation.successor(builder -> builder.actuator(actuator));
  }

  /**
   * Prepares the task.
   *
   * @param secretValue gives the value for the name of a variable
   */
  Prepared prepare(
      Successor successor, RunOptions.Builder options, UnaryOperator<String> secretValue) {
    TaskFile file = TaskFile.read(task);
    options.supplier(provider.supplier());
    sites.sites().forEach(options::site);
    secrets.forEach(flag -> options.secret(secret(flag, secretValue)));
    if (policy != null) {
      options.policy(Choice.of("--policy", policy, ActionPolicy.values()));
    }
    if (attempt != null) {
      options.attempt(attempt);
    }
    return successor.prepare(file, options.build());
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
