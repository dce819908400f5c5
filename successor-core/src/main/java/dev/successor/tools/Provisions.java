package dev.successor.tools;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.Diagnosis;
import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Origin;
import dev.successor.api.Progress;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.internal.Require;
import dev.successor.spi.Actuator;
import dev.successor.spi.Decider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * All that the operator chose for the sessions that an agent opens.
 *
 * @param output the folder in which each session's own is made
 */
record Provisions(
    Successor successor,
    Actuator actuator,
    Allowance allowance,
    List<Secret> secrets,
    Optional<Decider> decider,
    Consumer<Task.Builder> limits,
    Consumer<RunOptions.Builder> further,
    Path output) {
  // Refuses bad limits and clashing sites now, while the operator is there to see it.
  Provisions {
    List<Site> sites = allowance.sites().orElseThrow();
    task("https://example.invalid/", limits);
    RunOptions.Builder options = options(sites, secrets);
    further.accept(options);
    for (Secret secret : secrets) {
      Require.that(
          sites.stream().anyMatch(site -> site.origin().equals(secret.origin())),
          "secret " + secret.name() + " is for " + secret.origin() + ", which may not be opened");
    }
  }

  /** Returns the task of a session that starts on a URL of one of the sites. */
  Task task(String url) {
    Task task = task(url.strip(), limits);
    allowance.requireAllowed(url.strip());
    return task;
  }

  /** Opens a session, which is stopped if the call is cancelled before it has its result. */
  Session open(Task task, Call call, Consumer<Progress> listener) {
    String attempt = UUID.randomUUID().toString();
    RunOptions.Builder options = options(allowance.sites().orElseThrow(), secrets);
    further.accept(options);
    options
        .attempt(attempt)
        .actuator(actuator)
        .listener(
            progress -> {
              if (progress.kind() == Progress.Kind.STARTED) {
                call.ifCancelled(() -> successor.stop(progress.runId()));
              }
              listener.accept(progress);
            });
    decider.ifPresent(options::decider);
    return successor.openUnattended(
        successor.prepare(task, options.build()), output.resolve(attempt));
  }

  /** Says what a session that has just opened may do. */
  ObjectNode describe(Session session, Task task) {
    ObjectNode json =
        Results.JSON
            .createObjectNode()
            .put("session", "dedicated-browser")
            .put("runId", session.runId())
            .put("origin", task.startUrl().flatMap(Origin::of).orElseThrow().toString())
            .put("isolation", Results.lower(actuator.identity().isolation()))
            .put("expiresInSeconds", task.maxTime().toSeconds());
    json.putObject("limits")
        .put("turns", task.maxTurns())
        .put("actions", task.maxActions())
        .set("origins", origins());
    if (!session.files().isEmpty()) {
      ObjectNode named = json.putObject("files");
      session
          .files()
          .forEach(each -> named.put(each.name(), "may be uploaded, as " + each.fileName()));
    }
    if (!secrets.isEmpty()) {
      ObjectNode named = json.putObject("secrets");
      secrets.forEach(each -> named.put(each.placeholder(), "may be typed on " + each.origin()));
    }
    return json;
  }

  ToolResult doctor() {
    ObjectNode report;
    try {
      report = Results.tree(Diagnosis.of(actuator).toJson());
    } catch (SuccessorException e) {
      report = Results.JSON.createObjectNode().put("ready", false).put("problem", e.getMessage());
    }
    report.remove("provider_calls");
    report.set("browserReady", report.remove("ready"));
    report
        .put("providerCalls", 0)
        .put("decider", decider.map(chosen -> chosen.identity().endpoint()).orElse(null));
    return ToolResult.of(report.set("origins", origins()));
  }

  private ArrayNode origins() {
    ArrayNode origins = Results.JSON.createArrayNode();
    allowance.sites().orElseThrow().forEach(site -> origins.add(site.origin().toString()));
    return origins;
  }

  private static Task task(String url, Consumer<Task.Builder> limits) {
    Task.Builder task =
        Task.web("An agent's session, driven through tools", url)
            .rights(InputRights.CONFIDENTIAL, "The sites that the operator named")
            .viewport(new Viewport(1280, 800))
            .maxTurns(500)
            .maxActions(2000)
            .maxTime(Duration.ofMinutes(10));
    limits.accept(task);
    return task.build();
  }

  private static RunOptions.Builder options(List<Site> sites, List<Secret> secrets) {
    RunOptions.Builder options = RunOptions.builder().hostDriven();
    sites.forEach(options::site);
    secrets.forEach(options::secret);
    return options;
  }
}
