package dev.successor.cli;

import dev.successor.macos.MacRunner;
import dev.successor.macos.MacSubtask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    sortOptions = false,
    description =
        "Runs one subtask and audits it. Ctrl-C stops it, and the receipt is still written.")
final class MacRunCommand implements Subcommand {
  @Command(
      name = "resume",
      sortOptions = false,
      description = "Passes on the answer to a run's question. Only an unqualified yes launches.")
  static final class Resume implements Subcommand {
    @Option(
        names = "--run-dir",
        required = true,
        paramLabel = "DIR",
        description = "The run_dir of the result that asked.")
    private Path folder = Path.of("");

    @Option(
        names = "--answer",
        required = true,
        paramLabel = "TEXT",
        description = "The person's exact words.")
    private String answer = "";

    @Mixin private Pace pace = new Pace();

    @Override
    public Reply run(Invocation invocation) {
      MacRunner runner = new MacOptions().runner(invocation);
      return MacOptions.reply(
          invocation,
          runner.resume(folder, answer, pace.effort().orElse(null), pace.timeout().orElse(null)));
    }
  }

  static final class Pace {
    @Option(
        names = "--effort",
        paramLabel = "LEVEL",
        description = "low, medium, high or xhigh (default: medium, or the earlier turn's).")
    private @Nullable String effort;

    @Option(
        names = "--timeout",
        paramLabel = "SECONDS",
        description = "Up to 3,600 (default: 300, or the earlier turn's).")
    private @Nullable Integer seconds;

    Optional<MacSubtask.Effort> effort() {
      return Optional.ofNullable(effort)
          .map(level -> Choice.of("--effort", level, MacSubtask.Effort.values()));
    }

    Optional<Duration> timeout() {
      return Optional.ofNullable(seconds).map(Duration::ofSeconds);
    }
  }

  @Option(
      names = "--app",
      required = true,
      paramLabel = "APP",
      description = "The only app to touch: a name, an .app path or a bundle ID.")
  private String app = "";

  @Option(names = "--goal", required = true, paramLabel = "TEXT", description = "What to achieve.")
  private String goal = "";

  @Option(
      names = "--done",
      required = true,
      paramLabel = "TEXT",
      description = "What a read shows once that is so.")
  private String done = "";

  @Option(names = "--start", paramLabel = "TEXT", description = "What the app shows at first.")
  private String start = "";

  @Option(names = "--allow", paramLabel = "TEXT", description = "Such as: click, scroll, read.")
  private String allow = "";

  @Option(names = "--forbid", paramLabel = "TEXT", description = "Such as: send, delete.")
  private String forbid = "";

  @Option(
      names = "--preapproved",
      paramLabel = "TEXT",
      description = "The person's exact words, if they approved a consequential step.")
  private String preapproved = "";

  @Option(names = "--model", paramLabel = "M", description = "In place of the profile's.")
  private @Nullable String model;

  @Option(names = "--skip-preflight", description = "Launches without checking the setup.")
  private boolean skipPreflight;

  @Mixin private Pace pace = new Pace();
  @Mixin private MacOptions.Checks checks = new MacOptions.Checks();

  @Override
  public Reply run(Invocation invocation) {
    MacSubtask.Builder subtask =
        MacSubtask.builder()
            .app(app)
            .goal(goal)
            .done(done)
            .start(start)
            .allow(allow)
            .forbid(forbid)
            .preapproved(preapproved)
            .allowDirect(checks.allowDirect)
            .skipPreflight(skipPreflight);
    Optional.ofNullable(model).ifPresent(subtask::model);
    pace.effort().ifPresent(subtask::effort);
    pace.timeout().ifPresent(subtask::timeout);
    return MacOptions.reply(invocation, checks.runner(invocation).run(subtask.build()));
  }
}
