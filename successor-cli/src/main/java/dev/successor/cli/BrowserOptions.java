package dev.successor.cli;

import dev.successor.browser.LocalChrome;
import dev.successor.docker.DockerBrowser;
import dev.successor.kubernetes.KubernetesBrowser;
import dev.successor.spi.Actuator;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose a computer. */
final class BrowserOptions {
  // The units are binary however they are spelled, as for docker run.
  private static final Pattern SIZE =
      Pattern.compile("([0-9]{1,10}(?:\\.[0-9]{1,6})?) ?([kmgt])i?b?");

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
      names = "--memory",
      paramLabel = "SIZE",
      description = "The container's memory, such as 512m or 2g (default: 1g).")
  private @Nullable String memory;

  @Option(
      names = "--cpus",
      paramLabel = "N",
      description = "The container's CPUs, such as 0.5 or 2 (default: 1).")
  private @Nullable Double cpus;

  @Option(
      names = "--local-chrome",
      description = "An installed Chrome (SUCCESSOR_CHROME, if set), NOT isolated from this host.")
  private boolean localChrome;

  @Mixin private PodOptions pod = new PodOptions();

  Actuator actuator(Invocation invocation) {
    return chosen(invocation)
        .orElseThrow(
            () ->
                Invocation.invalid(
                    "name the container with --image ID; 'successor image build' prints it"));
  }

  /** Returns the computer, unless nothing names one. */
  Optional<Actuator> chosen(Invocation invocation) {
    Optional<KubernetesBrowser> inPod = pod.chosen(invocation, image);
    if (inPod.isPresent()) {
      if (localChrome) {
        throw Invocation.invalid("choose one of --local-chrome and --kubernetes");
      }
      return inPod
          .map(browser -> runtime == null ? browser : browser.withRuntimeClass(runtime))
          .map(browser -> memory == null ? browser : browser.withMemory(bytes(memory)))
          .map(browser -> cpus == null ? browser : browser.withCpus(cpus));
    }
    if (localChrome) {
      if (image != null || runtime != null || memory != null || cpus != null) {
        throw Invocation.invalid(
            "--local-chrome uses no container; drop --image, --runtime, --memory and --cpus");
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
        .map(browser -> runtime == null ? browser : browser.withRuntime(runtime))
        .map(browser -> memory == null ? browser : browser.withMemory(bytes(memory)))
        .map(browser -> cpus == null ? browser : browser.withCpus(cpus));
  }

  private static long bytes(String size) {
    Matcher parts = SIZE.matcher(size.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw Invocation.invalid("--memory takes a number and a unit, such as 512m or 2g");
    }
    long unit = 1L << (10 * ("kmgt".indexOf(parts.group(2)) + 1));
    return Math.round(Double.parseDouble(parts.group(1)) * unit);
  }
}
