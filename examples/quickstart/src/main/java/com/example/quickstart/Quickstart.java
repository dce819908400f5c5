package com.example.quickstart;

import dev.successor.Successor;
import dev.successor.Verification;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.provider.responses.ResponsesSupplier;
import dev.successor.spi.ComputerSupplier;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Has a model fill in a form in the container, then verifies the evidence. */
public final class Quickstart {
  private static final String PAGE =
      """
      <form onsubmit="saved.value = 'Saved: ' + heading.value; return false">
        <label>Title <input id=heading autofocus></label> <button>Save</button>
      </form>
      <output id=saved></output>
      """;

  private Quickstart() {}

  /** Takes the name of an OpenAI model, or nothing for a scripted one. */
  public static void main(String[] args) throws IOException {
    if (args.length > 0) {
      System.out.println("LIVE and billed. Limits are no cap on money: set one with the provider.");
      run(ResponsesSupplier.model(args[0]));
      return;
    }
    System.out.println("SCRIPTED: a loopback server plays the model. Everything else is real.");
    try (ScriptedProvider provider =
        ScriptedProvider.builder()
            .act(Action.type("Ferry traffic"), Action.keypress("ENTER"))
            .done("The report is saved.")
            .start()) {
      run(provider.label(ResponsesSupplier.model("scripted").withBaseUrl(provider.baseUrl())));
    }
  }

  private static void run(ComputerSupplier model) throws IOException {
    // A permit opens one run in a home, so each try of this program gets a new one.
    Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("results")), "try-");
    Task task =
        Task.inline("Save a report titled \"Ferry traffic\".", PAGE)
            .rights(InputRights.SYNTHETIC, "Our own page")
            .build();

    try (var successor =
        Successor.builder()
            .home(folder.resolve("home"))
            .actuator(DockerBrowser.findOrBuild(System.err::println))
            .supplier(model)
            .build()) {
      Outcome outcome = successor.runUnattended(successor.prepare(task), folder.resolve("result"));
      Verification verified = Verifier.trusting(successor.publicKey()).verify(outcome.folder());

      System.out.println("State:    " + outcome.state());
      outcome.errorMessage().ifPresent(reason -> System.out.println("Reason:   " + reason));
      outcome.visibleText().ifPresent(text -> System.out.println("Page:     " + oneLine(text)));
      System.out.println("Verified: " + outcome.folder() + ", signed by " + verified.signer());
    }
  }

  private static String oneLine(String pageText) {
    return pageText.replaceAll("\\p{Cntrl}+", " ").strip();
  }
}
