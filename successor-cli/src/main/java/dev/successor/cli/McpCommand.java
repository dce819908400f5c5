package dev.successor.cli;

import dev.successor.Confirmations;
import dev.successor.Successor;
import dev.successor.api.Site;
import dev.successor.cli.mcp.Elicitation;
import dev.successor.cli.mcp.McpService;
import dev.successor.cli.mcp.Provisions;
import dev.successor.macos.MacRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description = "Serves a browser to an agent on stdio, by the Model Context Protocol.")
final class McpCommand implements Subcommand {
  @Mixin private BrowserOptions browser = new BrowserOptions();
  @Mixin private SiteOptions siteOptions = new SiteOptions();
  @Mixin private SecretOptions secretOptions = new SecretOptions();
  @Mixin private DeciderOptions deciderOptions = new DeciderOptions();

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
      names = "--desktop",
      description = "Adds desktop_observe, which reads any running Mac app's window. Experimental.")
  private boolean desktop;

  @Override
  public Reply run(Invocation invocation) {
    List<Site> sites = siteOptions.sites();
    var elicitation = new Elicitation(invocation::tell);
    Successor successor =
        invocation.successor(
            builder -> confirm ? builder.authority(Confirmations.asking(elicitation)) : builder);
    var provisions =
        new Provisions(
            successor,
            browser.chosen(invocation),
            sites,
            secretOptions.secrets(SecretOptions.valuesIn(invocation)),
            deciderOptions.decider(invocation),
            Duration.ofSeconds(maxSeconds),
            maxTokens == null ? OptionalLong.empty() : OptionalLong.of(maxTokens),
            Optional.ofNullable(output).orElseGet(() -> invocation.home().resolve("mcp")));
    if (sites.isEmpty()) {
      invocation.tell(
          "nothing may be opened; name an origin with --allow-origin, --read-origin or --site");
    }
    Optional<MacRunner> mac =
        desktop ? Optional.of(new MacOptions().runner(invocation)) : Optional.empty();
    McpService.serve(provisions, mac, elicitation, textOnly, System.in, invocation.out());
    return Reply.silent(ExitCode.DONE);
  }
}
