package dev.successor.cli;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.browser.LocalChrome;
import dev.successor.docker.DockerBrowser;
import dev.successor.kubernetes.KubernetesBrowser;
import dev.successor.macos.MacRunner;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "recover",
    description = "Ends a run whose process died or that is quarantined, and writes its receipt.")
final class RecoverCommand implements Subcommand {
  @Parameters(paramLabel = "RUN_ID", description = "As in run.json, or from list.")
  private String runId = "";

  @Override
  public Reply run(Invocation invocation) {
    Successor successor = invocation.successor();
    JsonObject record = successor.show(runId).toJson();
    String image = record.object("environment").string("image");
    Outcome outcome =
        image.equals(MacRunner.IMAGE)
            ? new MacOptions().runner(invocation).recover(runId)
            : successor.recover(runId, actuatorOf(record, image));
    return Reply.done(RunCommand.conclude(invocation, outcome));
  }

  private static Actuator actuatorOf(JsonObject record, String image) {
    if ("pod".equals(record.value("isolation"))) {
      // The journal names the pod's namespace, and this one is never used.
      return KubernetesBrowser.of("default", image);
    }
    // Recovery starts no browser, so the one that ran need not be installed any more.
    Actuator chrome = LocalChrome.at(Path.of("chrome"));
    return image.equals(chrome.identity().image()) ? chrome : DockerBrowser.image(image);
  }
}
