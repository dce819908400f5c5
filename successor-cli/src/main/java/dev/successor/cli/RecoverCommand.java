package dev.successor.cli;

import dev.successor.browser.LocalChrome;
import dev.successor.docker.DockerBrowser;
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
    String image =
        invocation.successor().show(runId).toJson().object("environment").string("image");
    if (image.equals(MacRunner.IMAGE)) {
      return Reply.done(RunCommand.toJson(new MacOptions().runner(invocation).recover(runId)));
    }
    Actuator actuator = actuatorOf(image);
    return Reply.done(
        RunCommand.toJson(
            invocation.successor(builder -> builder.actuator(actuator)).recover(runId)));
  }

  private static Actuator actuatorOf(String image) {
    // Recovery starts no browser, so the one that ran need not be installed any more.
    Actuator chrome = LocalChrome.at(Path.of("chrome"));
    return image.equals(chrome.identity().image()) ? chrome : DockerBrowser.image(image);
  }
}
