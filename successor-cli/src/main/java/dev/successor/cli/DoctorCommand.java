package dev.successor.cli;

import dev.successor.Diagnosis;
import dev.successor.api.JsonObject;
import dev.successor.docker.DockerBrowser;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Checks the engine, image, isolation and browser, with no model call.")
final class DoctorCommand implements Subcommand {
  // No image has this ID. It lets the engine be checked before there is an image to name.
  private static final String NO_IMAGE = "sha256:" + "0".repeat(64);

  @Mixin private BrowserOptions browser = new BrowserOptions();

  @Option(names = "--desktop", description = "Also reports whether Mac windows can be read.")
  private boolean desktop;

  @Override
  public Reply run(Invocation invocation) {
    Diagnosis diagnosis =
        Diagnosis.of(
            browser
                .chosen(invocation)
                .orElseGet(
                    () -> {
                      invocation.tell("no --image was named, so only the engine can pass");
                      return DockerBrowser.image(NO_IMAGE);
                    }));
    diagnosis.problems().forEach(invocation::tell);
    JsonObject.Builder report = diagnosis.toJson().toBuilder();
    if (desktop) {
      report.put(
          "desktop",
          MacOptions.tell(invocation, new MacOptions().runner(invocation).checkObserver()));
    }
    return Reply.of(report.build(), diagnosis.isReady() ? ExitCode.DONE : ExitCode.REFUSED);
  }
}
