package dev.successor.examples.gitea;

import dev.successor.Confirmations.Approval;
import dev.successor.Confirmations.NamedApprover;
import dev.successor.Successor;
import dev.successor.Verification;
import dev.successor.Verifier;
import dev.successor.api.Outcome;
import dev.successor.docker.DockerBrowser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Scanner;

/** What {@code scripts/gitea-demo} runs: {@link FileAnIssue}, with you as the approver. */
public final class GiteaDemo {
  private GiteaDemo() {}

  /** Takes {@code scripts/gitea}, a folder for Gitea, a folder for results, and the image. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path results = Path.of(args[2]);
    Path output = results.resolve("result");
    System.out.println("No model takes part: the example's own code drives. Starting Gitea...");
    try (var gitea = new LocalGitea(Path.of(args[0]), Path.of(args[1]));
        var successor =
            Successor.builder()
                .home(results.resolve("home"))
                .actuator(DockerBrowser.image(args[3]))
                .build()) {
      try {
        Outcome outcome =
            FileAnIssue.run(successor, gitea.url(), gitea.password(), atTheTerminal(), output);
        System.out.println("Claim:   " + outcome.claim().or(outcome::errorMessage).orElseThrow());
      } catch (IllegalStateException stopped) {
        System.out.println("Stopped: " + stopped.getMessage());
      }
      Verification verified = Verifier.trusting(successor.publicKey()).verify(output);
      System.out.println("Folder:  verified, signed by " + verified.signer());
      System.out.println("Report:  " + output.resolve("report.html").toUri());
    }
  }

  private static NamedApprover atTheTerminal() {
    var answers = new Scanner(System.in, Charset.defaultCharset());
    String name = "the person at the terminal";
    return (question, effect) -> {
      System.out.print("Allow " + question + "? [y/N] ");
      return answers.hasNextLine() && answers.nextLine().equals("y")
          ? Approval.grantedBy(name)
          : Approval.declinedBy(name);
    };
  }
}
