package dev.successor.examples.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Successor;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.examples.jobs.ScriptedClerk.Manner;
import dev.successor.jobs.Jobs;
import dev.successor.jobs.Studio;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code scripts/jobs-lab} runs: the laboratory with three jobs, and the studio. */
public final class Tour {
  private static final Pattern SUBMIT = Pattern.compile("submit +(\\d+) +(0x[0-9a-f]{64})");

  private Tour() {}

  /** Takes a new folder, the folder of the fixture, that of anvil and solcjs, and the image. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Path.of(args[0]);
    System.out.println("Starting a local chain...");
    var laboratory =
        new Laboratory(folder, Path.of(args[1]), Path.of(args[2]), args[3], Duration.ofSeconds(1));
    Successor successor = Successor.builder().home(folder.resolve("home")).build();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(successor, laboratory)));

    try (Studio studio = Studio.builder(Jobs.of(successor)).start()) {
      laboratory.equip(successor.home());
      System.out.println(
          """

          This is a LABORATORY. The node, the container, the Responses client and the signatures
          are real. The registry is a fixture, and a loopback script plays the model.
          """);
      describe(laboratory.assign(Manner.CAREFUL), "goes well");
      describe(laboratory.assign(Manner.CARELESS), "first picks the wrong delivery limit");
      describe(laboratory.assign(Manner.STUCK), "first hangs, until you press STOP");
      System.out.println("Studio:  " + studio.url());
      System.out.println("Token:   in " + studio.tokenFile());
      System.out.println("Or use:  scripts/successor --home " + successor.home() + " jobs --help");
      System.out.println("\nTo submit an export, type here: submit JOB_ID HASH. Ctrl-C ends all.");
      takeSubmissions(laboratory.market);
      Thread.currentThread().join();
    } catch (IOException | RuntimeException e) {
      System.err.println("jobs-lab: " + e.getMessage());
      System.exit(5);
    }
  }

  private static void describe(Job job, String story) {
    System.out.printf(
        "Job %s %s.%n  Spec:         %s%n  Worker:       %s%n  Transaction:  %s%n%n",
        job.id(), story, job.spec(), job.worker(), job.assignmentTx());
  }

  private static void takeSubmissions(FixtureMarket market)
      throws IOException, InterruptedException {
    var typed = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = typed.readLine(); line != null; line = typed.readLine()) {
      System.out.println(submit(market, SUBMIT.matcher(line.strip())));
    }
  }

  private static String submit(FixtureMarket market, Matcher command) throws InterruptedException {
    if (!command.matches()) {
      return "Type, for instance: submit 1 0x and the 64 digits that the export printed";
    }
    try {
      market.submit(command.group(1), command.group(2));
      return "Job " + command.group(1) + " now holds " + market.resultOf(command.group(1));
    } catch (IOException e) {
      return "Not submitted: " + e.getMessage();
    }
  }

  private static void end(Successor successor, Laboratory laboratory) {
    try (laboratory) {
      successor.close();
    }
  }
}
