package dev.successor.cli;

import dev.successor.browser.LocalChrome;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a computer. */
final class BrowserOptions {
  @Option(
      names = "--image",
      paramLabel = "ID",
      description = "The container's sha256: ID (default: SUCCESSOR_COMPUTER_IMAGE).")
  private @Nullable String image;

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      description = "A container runtime such as runsc, in place of the engine's default.")
  private @Nullable String runtime;

  @Option(
      names = "--local-chrome",
      description = "An installed Chrome (SUCCESSOR_CHROME, if set), NOT isolated from this host.")
  private boolean localChrome;

  Actuator actuator(Invocation invocation) {
    return chosen(invocation)
        .orElseThrow(
            () ->
                Invocation.invalid(
                    "name the container with --image ID; 'successor image build' prints it"));
  }

  /** Returns the computer, unless nothing names one. */
  Optional<Actuator> chosen(Invocation invocation) {
    if (localChrome) {
      if (image != null || runtime != null) {
        throw Invocation.invalid("--local-chrome uses no container; drop --image and --runtime");
      }
      return Optional.of(
          invocation
              .variable("SUCCESSOR_CHROME")
              .map(path -> LocalChrome.at(Path.of(path)))
              .orElseGet(LocalChrome::installed));
    }
    return Optional.ofNullable(image)
        .or(() -> invocation.variable("SUCCESSOR_COMPUTER_IMAGE"))
        .map(id -> DockerBrowser.image(id.strip()))
        .map(browser -> runtime == null ? browser : browser.withRuntime(runtime));
  }
}
