package dev.successor.cli;

import dev.successor.api.JsonObject;
import dev.successor.docker.DockerBrowser;
import picocli.CommandLine.Command;

@Command(
    name = "image",
    description = "Looks after the container's image.",
    subcommands = ImageCommand.Build.class)
final class ImageCommand {
  @Command(
      name = "build",
      description = "Builds the image unless the engine has it, and prints the ID for --image.")
  static final class Build implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      String id = DockerBrowser.findOrBuild(invocation::tell).identity().image();
      return Reply.done(JsonObject.builder().put("image", id).build());
    }
  }
}
