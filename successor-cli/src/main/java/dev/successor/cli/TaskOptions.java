package dev.successor.cli;

import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.TaskFile;
import dev.successor.api.ActionPolicy;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code prepare} and {@code run} share, and that a permit is made from. */
final class TaskOptions {
  @Parameters(paramLabel = "TASK", description = "A task or handoff file.")
  private Path task = Path.of("");

  @Mixin private BrowserOptions browser = new BrowserOptions();
  @Mixin private ProviderOptions provider = new ProviderOptions();
  @Mixin private SpendingOptions spending = new SpendingOptions();
  @Mixin private SiteOptions sites = new SiteOptions();
  @Mixin private SecretOptions secrets = new SecretOptions();
  @Mixin private RegionOptions region = new RegionOptions();
  @Mixin private FileOptions files = new FileOptions();

  @Option(names = "--policy", paramLabel = "POLICY", description = "standard (default) or strict.")
  private @Nullable String policy;

  @Option(
      names = "--attempt",
      paramLabel = "ID",
      description = "Names another try at a task whose permit is spent.")
  private @Nullable String attempt;

  @Option(
      names = "--result-schema",
      paramLabel = "FILE",
      description = "A JSON Schema for the model's answer, which is then saved as result.json.")
  private @Nullable Path resultSchema;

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
      Invocation invocation,
      Successor successor,
      RunOptions.Builder options,
      SecretOptions.Values secretValue) {
    TaskFile file = TaskFile.read(task);
    spending.applyTo(options).supplier(provider.supplier(invocation));
    if (resultSchema != null) {
      options.resultSchema(resultSchema);
    }
    secrets.withHeaders(sites.sites(), secretValue).forEach(options::site);
    files.lendTo(options);
    region.settings().accept(options);
    secrets.secrets(secretValue).forEach(options::secret);
    if (policy != null) {
      options.policy(Choice.of("--policy", policy, ActionPolicy.values()));
    }
    if (attempt != null) {
      options.attempt(attempt);
    }
    return successor.prepare(file, options.build());
  }
}
