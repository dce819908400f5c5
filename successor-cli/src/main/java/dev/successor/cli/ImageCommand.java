package dev.successor.cli;

import dev.successor.api.JsonObject;
import dev.successor.docker.DockerBrowser;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "image",
    description = "Looks after the container's image.",
    subcommands = ImageCommand.Build.class)
final class ImageCommand {
  @Command(
      name = "build",
      description = "Builds the image unless the engine has it, and prints the ID for --image.")
  static final class Build implements Subcommand {
    @Option(
        names = "--host-network",
        description = "Builds on the host's network, if the engine's own does not reach Debian.")
    private boolean hostNetwork;

    @Override
    public Reply run(Invocation invocation) {
      DockerBrowser browser =
          hostNetwork
              ? DockerBrowser.findOrBuildOnHostNetwork(invocation::tell)
              : DockerBrowser.findOrBuild(invocation::tell);
      String id = browser.identity().image();
      return Reply.done(JsonObject.builder().put("image", id).build());
    }
  }
}
