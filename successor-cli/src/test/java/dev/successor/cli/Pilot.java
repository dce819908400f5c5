package dev.successor.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.Verification;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.docker.DockerBrowser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works sessions in the container by their controls' names, as a patient driver would. */
final class Pilot implements AutoCloseable {
  static final String APP = "https://app.test";

  private static final int MAX_TRIES = 12;

  final Successor successor;
  private final Path folder;
  private Session session;
  private Path output;

  Pilot(Path folder) {
    this.folder = folder;
    successor =
        Successor.builder()
            .home(folder.resolve("home"))
            .actuator(DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE")))
            .build();
  }

  static Task task(String url) {
    return Task.web("Follow a test's steps.", url)
        .rights(InputRights.SYNTHETIC, "A test's own data")
        .viewport(new Viewport(1280, 1000))
        .maxTurns(200)
        .maxActions(200)
        .maxTime(Duration.ofMinutes(3))
        .build();
  }

  Session open(String url, RunOptions.Builder options) {
    String attempt = UUID.randomUUID().toString();
    output = folder.resolve("runs").resolve(attempt);
    session =
        successor.openUnattended(
            successor.prepare(task(url), options.attempt(attempt).build()), output);
    return session;
  }

  /** Each of these returns the notes that followed the step. */
  String click(String name) {
    return step(named(name), Step::click);
  }

  String type(String name, String text) {
    return step(
        named(name).and(control -> control.kind() == Control.Kind.TYPE), id -> Step.type(id, text));
  }

  String upload(String name, String... files) {
    return step(named(name), id -> Step.upload(id, files));
  }

  String step(Predicate<Control> target, Function<String, Step> step) {
    StepResult result = attempt(target, step);
    assertThat(result.status()).as("%s", result).isEqualTo(ActionResult.Status.OBSERVED);
    return notes();
  }

  StepResult attempt(Predicate<Control> target, Function<String, Step> step) {
    for (int tries = 0; ; tries++) {
      Controls seen = session.controls();
      Optional<Control> found = seen.all().stream().filter(target).findFirst();
      if (found.isPresent()) {
        return session.act(seen, step.apply(found.get().id()));
      }
      assertThat(tries).as("the control is not among %s", seen.toText()).isLessThan(MAX_TRIES);
      session.act(seen.scrollDown().orElseGet(Action::waitForPage));
    }
  }

  static Predicate<Control> named(String name) {
    return control -> control.name().equals(name);
  }

  String notes() {
    return session.observe().notes().toString();
  }

  String text() {
    return session.observe().text();
  }

  void awaitText(String expected) {
    for (int tries = 0; tries < MAX_TRIES && !text().contains(expected); tries++) {
      session.act(Action.waitForPage());
    }
    assertThat(text()).contains(expected);
  }

  /** Completes the session, and holds it to a clean end and to evidence that verifies. */
  Outcome complete() {
    Outcome outcome = session.complete("Done.");
    assertThat(outcome.isCompleted()).as("%s", outcome.errorMessage()).isTrue();
    verify();
    return outcome;
  }

  Verification verify() {
    return Verifier.trusting(successor.publicKey()).verify(output);
  }

  /** Fails if the journal or any run's folder holds a text. */
  void assertNeverStored(String... texts) throws IOException {
    for (String part : List.of("home", "runs")) {
      try (Stream<Path> files = Files.walk(folder.resolve(part))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String content = Files.readString(file, ISO_8859_1);
          // Six digits may well occur within a hash.
          Stream.of(texts)
              .forEach(
                  text ->
                      assertThat(
                              Pattern.compile(
                                      "(?<![0-9A-Za-z])" + Pattern.quote(text) + "(?![0-9A-Za-z])")
                                  .matcher(content)
                                  .find())
                          .as("%s in %s", text, file)
                          .isFalse());
        }
      }
    }
  }

  @Override
  public void close() {
    successor.close();
  }
}
