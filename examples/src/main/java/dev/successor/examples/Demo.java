package dev.successor.examples;

import dev.successor.Prepared;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.TaskFile;
import dev.successor.Verification;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.api.SuccessorException;
import dev.successor.docker.DockerBrowser;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ScriptedProvider;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What {@code scripts/demo} runs: the report editor in the container, and then its verification.
 */
public final class Demo {
  private final Path taskFile;
  private final Path results;
  private final String image;
  private final PrintStream out;

  Demo(Path taskFile, Path results, String image, PrintStream out) {
    this.taskFile = taskFile;
    this.results = results;
    this.image = image;
    this.out = out;
  }

  /** Takes the task file, the folder for results, the image and, to run live, a model. */
  public static void main(String[] args) {
    var demo = new Demo(Path.of(args[0]), Path.of(args[1]), args[2], System.out);
    try {
      Outcome outcome = args.length > 3 ? demo.live(args[3]) : demo.scripted();
      System.exit(outcome.state() == RunState.REVIEW ? 0 : 5);
    } catch (SuccessorException e) {
      System.err.println("demo: " + e.getMessage());
      System.exit(2);
    }
  }

  static ScriptedProvider.Builder script() {
    return ScriptedProvider.builder()
        .act(Action.click(700, 175), Action.type("Third-quarter ferry traffic"))
        .act(
            Action.click(700, 300),
            Action.type("August was the busiest month, with 21,905 passengers."))
        .act(Action.click(530, 411))
        .done("The report is saved.");
  }

  Outcome scripted() {
    out.println(
        "This run is SCRIPTED: a loopback server plays the model. The container, the browser,");
    out.println("the Responses client and the signatures are real. To run live, add --model M.\n");
    try (ScriptedProvider provider = script().start()) {
      return run(
          provider.label(ResponsesSupplier.model("scripted").withBaseUrl(provider.baseUrl())));
    }
  }

  private Outcome live(String model) {
    out.println("This run is LIVE and billed: " + model + " is sent the goal and screenshots.");
    out.println("A task's limits are not a cap on money. Set one with the provider.\n");
    return run(ResponsesSupplier.model(model));
  }

  private Outcome run(ComputerSupplier supplier) {
    // A permit opens one run, so each demo is an attempt of its own.
    String attempt = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString().replace(':', '-');
    RunOptions options =
        RunOptions.builder()
            .supplier(supplier)
            .attempt(attempt)
            .listener(progress -> out.println("  " + progress.message()))
            .build();
    try (var successor =
        Successor.builder()
            .home(results.resolve("home"))
            .actuator(DockerBrowser.image(image))
            .build()) {
      Prepared prepared = successor.prepare(TaskFile.read(taskFile), options);
      out.println("Goal:    " + prepared.task().goal());
      out.println("Permit:  " + prepared.permit());

      Outcome outcome = successor.runUnattended(prepared, results.resolve(attempt));

      Verification verified = Verifier.trusting(successor.publicKey()).verify(outcome.folder());
      out.println();
      outcome.claim().ifPresent(claim -> out.println("Claim:   " + claim + " (unverified)"));
      out.println("Folder:  verified, signed by " + verified.signer());
      out.println("Results: " + outcome.folder());
      out.println("Report:  " + outcome.folder().resolve("report.html").toUri());
      return outcome;
    }
  }
}
