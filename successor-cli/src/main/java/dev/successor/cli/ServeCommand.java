package dev.successor.cli;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.jobs.Jobs;
import dev.successor.jobs.Studio;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serves the supplier studio and its API on 127.0.0.1, until Ctrl-C.")
final class ServeCommand implements Subcommand {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port (default: 8765). With 0, a free one is taken.")
  private int port = 8765;

  @Override
  public Reply run(Invocation invocation) {
    try (Studio studio = routes(invocation).port(port).start()) {
      JsonObject address =
          JsonObject.builder()
              .put("url", studio.url().toString())
              .put("token_file", studio.tokenFile().toString())
              .build();
      Reply.done(address).print(invocation);
      invocation.tell("Open " + studio.url() + " and paste the token in " + studio.tokenFile());
      invocation.tell("Ctrl-C stops the server, and any attempt that it is running.");
      invocation.awaitStop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Reply.silent(ExitCode.DONE);
  }

  /** Returns all that is served. {@link Studio.Builder#get} adds a route behind the same token. */
  private static Studio.Builder routes(Invocation invocation) {
    Successor successor = invocation.successor();
    return Studio.builder(Jobs.of(successor))
        .get("/v1/browser/harnesses", DelegateCommand.delegation(invocation, successor)::probe);
  }
}
