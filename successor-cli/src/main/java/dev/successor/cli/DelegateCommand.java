package dev.successor.cli;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.macos.Delegation;
import dev.successor.macos.Hire;
import dev.successor.macos.MacResult;
import dev.successor.spi.Authority;
import dev.successor.spi.Effect;
import dev.successor.spi.Verdict;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "delegate",
    description = "Offers this Mac's harnesses to an agent, and hires one.",
    subcommands = {
      DelegateCommand.On.class,
      DelegateCommand.Off.class,
      DelegateCommand.Card.class,
      DelegateCommand.HireOne.class
    })
final class DelegateCommand {
  @Command(
      name = "on",
      description = "Lets harnesses be offered and hired, as they are by default.")
  static final class On implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      return set(invocation, true);
    }
  }

  @Command(name = "off", description = "Takes harnesses off the card, and refuses hires.")
  static final class Off implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      return set(invocation, false);
    }
  }

  @Command(name = "card", description = "Prints what an agent should be told that it can hire.")
  static final class Card implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      Optional<String> card = delegation(invocation, invocation.successor()).card(OPERATOR);
      return Reply.done(JsonObject.builder().put("card", card.orElse(null)).build());
    }
  }

  @Command(
      name = "hire",
      sortOptions = false,
      description =
          "Gives work to a harness and waits. It spends that harness's plan. Only Codex without --chrome is audited.")
  static final class HireOne implements Subcommand {
    @Parameters(paramLabel = "HARNESS", description = "codex or claude.")
    private String harness = "";

    @Option(names = "--brief", required = true, paramLabel = "TEXT", description = "The work.")
    private String brief = "";

    @Option(
        names = "--chrome",
        description = "Asks for its Chrome integration, which cannot be audited.")
    private boolean chrome;

    @Option(
        names = "--timeout",
        paramLabel = "SECONDS",
        description = "Up to 14,400 (default: 900).")
    private @Nullable Integer seconds;

    @Option(
        names = "--person-agreed",
        description = "Says that the person has just agreed to give up the screen.")
    private boolean personAgreed;

    @Option(
        names = "--preapproved",
        paramLabel = "TEXT",
        description = "The person's own words that approve consequential steps of an audited hire.")
    private String preapproved = "";

    @Option(names = "--skip-preflight", description = "Launches Codex without checking the setup.")
    private boolean skipPreflight;

    @Override
    public Reply run(Invocation invocation) {
      Hire hire = describe();
      Successor successor =
          invocation.successor(
              builder -> personAgreed ? builder.authority(new Consent()) : builder);
      MacResult result = delegation(invocation, successor).hire(OPERATOR, hire);
      if (!result.isAudited() && result.mayHaveHadEffect()) {
        invocation.tell("this hire was not audited: its result is the harness's own word");
      }
      return MacOptions.reply(invocation, result);
    }

    private Hire describe() {
      Hire hire = Hire.of(harness, brief).withPreapproved(preapproved);
      hire = chrome ? hire.withChrome() : hire;
      hire = skipPreflight ? hire.withoutPreflight() : hire;
      return seconds == null ? hire : hire.withTimeout(Duration.ofSeconds(seconds));
    }
  }

  /** Puts on the record that the caller vouched for the person's consent. */
  private static final class Consent implements Authority {
    @Override
    public JsonObject identity() {
      return JsonObject.builder().put("name", "the command line").build();
    }

    @Override
    public Verdict authorize(Effect effect) {
      return Verdict.allow()
          .withEvidence(JsonObject.builder().put("flag", "--person-agreed").build());
    }
  }

  // Whoever can run this command has the machine already.
  private static final Delegation.Grant OPERATOR = Delegation.Grant.MACHINE;

  static Delegation delegation(Invocation invocation, Successor successor) {
    return Delegation.of(successor).withEnvironment(invocation.environment());
  }

  private static Reply set(Invocation invocation, boolean on) {
    delegation(invocation, invocation.successor()).setEnabled(on);
    return Reply.done(
        JsonObject.builder()
            .put("ok", true)
            .put("harnessDelegation", on)
            .put("appliesTo", "next_session")
            .build());
  }
}
