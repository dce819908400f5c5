package dev.successor.cli;

import static java.util.Objects.requireNonNullElse;

import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.TokenUsage;
import dev.successor.spi.Actuator;
import dev.successor.spi.ComputerSupplier;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "qualify",
    sortOptions = false,
    description =
        "Has a model do three short tasks that code checks. It needs --price, and --max-cost, which caps all three together.")
final class QualifyCommand implements Subcommand {
  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for each task's evidence.")
  private Path output = Path.of("");

  @Mixin private ProviderOptions provider = new ProviderOptions();
  @Mixin private SpendingOptions spending = new SpendingOptions();
  @Mixin private BrowserOptions browser = new BrowserOptions();

  @Override
  public Reply run(Invocation invocation) {
    BigDecimal cap =
        spending
            .maxCost()
            .orElseThrow(
                () ->
                    Invocation.invalid(
                        "qualifying calls the model, so give --price and --max-cost"));
    ComputerSupplier supplier = provider.supplier(invocation);
    // A mistake in the flags is refused before the folder is made.
    spending.applyTo(RunOptions.builder());
    Actuator actuator = browser.actuator(invocation);
    Successor successor =
        invocation.successor(builder -> builder.actuator(actuator).supplier(supplier));
    Site site = site();

    List<JsonObject> trials = new ArrayList<>();
    BigDecimal spent = BigDecimal.ZERO;
    ExitCode code = ExitCode.DONE;
    for (Trial trial : Trial.values()) {
      RunOptions.Builder options =
          spending
              .applyTo(RunOptions.builder())
              .maxCost(left(cap, spent))
              .site(site)
              .attempt(UUID.randomUUID().toString())
              .listener(progress -> invocation.tell(trial + ": " + progress.message()));
      Outcome outcome =
          successor.runUnattended(
              successor.prepare(trial.task(), trial.options(options)),
              output.resolve(trial.toString()));
      spent = spent.add(outcome.cost().orElseThrow());
      trials.add(describe(trial, outcome));
      if (trial.fault(outcome).isPresent()) {
        code = outcome.isCompleted() ? ExitCode.FAILED : ExitCode.of(outcome);
      }
      if (outcome.state() == RunState.STOPPED
          || outcome.error().equals(Optional.of(ErrorCode.PROVIDER_FAILED))) {
        break;
      }
    }
    return Reply.of(
        JsonObject.builder()
            .put("qualified", code == ExitCode.DONE)
            .put("provider", supplier.identity().mode())
            .put("model", supplier.identity().model())
            .put("cost", spent.stripTrailingZeros().toPlainString())
            .put("tasks", trials)
            .build(),
        code);
  }

  /** A cost may have more decimal places than a cap can. */
  private static BigDecimal left(BigDecimal cap, BigDecimal spent) {
    return cap.subtract(spent).max(BigDecimal.ZERO).setScale(9, RoundingMode.DOWN);
  }

  private Site site() {
    try {
      Files.createDirectories(requireNonNullElse(output.toAbsolutePath().getParent(), output));
      return Trial.site(Files.createDirectory(output).resolve("pages"));
    } catch (FileAlreadyExistsException e) {
      throw Invocation.invalid(output + " already exists; the output must be a new folder");
    } catch (IOException e) {
      throw new SuccessorException(
          ErrorCode.STORAGE_FAILED, "cannot write " + output + ": " + e, e);
    }
  }

  private static JsonObject describe(Trial trial, Outcome outcome) {
    Optional<String> fault = trial.fault(outcome);
    TokenUsage usage = outcome.usage();
    return JsonObject.builder()
        .put("name", trial.toString())
        .put("passed", fault.isEmpty())
        .put("reason", fault.orElse(null))
        .put("output", outcome.folder().toString())
        .put("turns", outcome.turnsReserved())
        .put("unreported_calls", usage.unreportedCalls())
        .put("tokens", usage.total())
        .put("cache_read_tokens", usage.cacheRead())
        .put("cost", outcome.cost().orElseThrow().toPlainString())
        .build();
  }
}
