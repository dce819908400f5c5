package dev.successor.cli;

import dev.successor.Confirmations;
import dev.successor.Successor;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.cli.mcp.Elicitation;
import dev.successor.cli.mcp.HttpTransport;
import dev.successor.cli.mcp.LineTransport;
import dev.successor.cli.mcp.McpService;
import dev.successor.macos.MacRunner;
import dev.successor.tools.BrowserTools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description = "Serves a browser to an agent by the Model Context Protocol, on stdio or HTTP.")
final class McpCommand implements Subcommand {
  @Mixin private BrowserOptions browser = new BrowserOptions();
  @Mixin private SiteOptions siteOptions = new SiteOptions();
  @Mixin private SecretOptions secretOptions = new SecretOptions();
  @Mixin private RegionOptions region = new RegionOptions();
  @Mixin private FileOptions fileOptions = new FileOptions();
  @Mixin private DeciderOptions deciderOptions = new DeciderOptions();
  @Mixin private SpendingOptions spending = new SpendingOptions();
  @Mixin private McpHttpOptions http = new McpHttpOptions();

  @Option(
      names = "--confirm",
      description = "Asks the client's user before send, pay, delete and the like, and each write.")
  private boolean confirm;

  @Option(
      names = "--max-seconds",
      paramLabel = "N",
      description = "How long each session may last: 10 to 3600 (default: 600).")
  private int maxSeconds = 600;

  @Option(
      names = "--max-tokens",
      paramLabel = "N",
      description = "The most tokens that each session's decider may use.")
  private @Nullable Long maxTokens;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Where each session's folder is made (default: mcp in the home).")
  private @Nullable Path output;

  @Option(
      names = "--text-only",
      description = "Sends no structured results, for a host that would show them to its model.")
  private boolean textOnly;

  @Option(
      names = "--structured",
      description = "Sends structured results even to Claude Code, Codex and VS Code.")
  private boolean structured;

  @Option(
      names = "--desktop",
      description = "Adds desktop_observe, which reads any running Mac app's window. Experimental.")
  private boolean desktop;

  @Override
  public Reply run(Invocation invocation) {
    McpService service = service(invocation);
    try {
      if (http.isChosen()) {
        try (HttpTransport unused = http.start(service, invocation)) {
          invocation.awaitStop();
        }
      } else {
        try (var unused =
            LineTransport.start(service, System.in, invocation.out(), invocation::stopRuns)) {
          invocation.awaitStop();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Reply.silent(ExitCode.DONE);
  }

  private McpService service(Invocation invocation) {
    List<Site> sites =
        secretOptions.withHeaders(siteOptions.sites(), SecretOptions.valuesIn(invocation));
    var elicitation = new Elicitation(invocation::tell);
    Successor successor =
        invocation.successor(
            builder ->
                confirm ? builder.authority(Confirmations.askingByName(elicitation)) : builder);
    BrowserTools.Builder tools =
        BrowserTools.builder(successor, browser.chosen(invocation).orElseGet(MissingBrowser::new))
            .limits(this::limit)
            .options(spending::applyTo)
            .options(region.settings().andThen(fileOptions::lendTo))
            .remedies(new McpRemedies())
            .output(Optional.ofNullable(output).orElseGet(() -> invocation.home().resolve("mcp")));
    sites.forEach(tools::site);
    secretOptions.secrets(SecretOptions.valuesIn(invocation)).forEach(tools::secret);
    deciderOptions.decider(invocation).ifPresent(tools::decider);
    if (sites.isEmpty()) {
      invocation.tell(
          "nothing may be opened; name an origin with --allow-origin, --read-origin or --site");
    }
    Optional<MacRunner> mac =
        desktop ? Optional.of(new MacOptions().runner(invocation)) : Optional.empty();
    return new McpService(tools::build, mac, elicitation, whoGetsJson());
  }

  private void limit(Task.Builder task) {
    task.maxTime(Duration.ofSeconds(maxSeconds));
    Optional.ofNullable(maxTokens).ifPresent(task::maxTokens);
  }

  private McpService.Structured whoGetsJson() {
    if (textOnly && structured) {
      throw Invocation.invalid("give one of --text-only and --structured");
    }
    if (textOnly) {
      return McpService.Structured.NEVER;
    }
    return structured
        ? McpService.Structured.ALWAYS
        : McpService.Structured.UNLESS_IT_HIDES_THE_TEXT;
  }
}
