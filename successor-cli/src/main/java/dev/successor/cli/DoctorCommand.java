package dev.successor.cli;

import dev.successor.Diagnosis;
import dev.successor.docker.DockerBrowser;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description = "Checks the engine, image, isolation and browser, with no model call.")
final class DoctorCommand implements Subcommand {
  // No image has this ID. It lets the engine be checked before there is an image to name.
  private static final String NO_IMAGE = "sha256:" + "0".repeat(64);

  @Mixin private BrowserOptions browser = new BrowserOptions();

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
    return Reply.of(diagnosis.toJson(), diagnosis.isReady() ? ExitCode.DONE : ExitCode.REFUSED);
  }
}
