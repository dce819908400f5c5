package dev.successor.cli;

import dev.successor.Journals;
import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.spi.Journal;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that come before a command, and the process around it. */
@Command(
    name = "successor",
    description = "Lets a model operate a browser inside fixed limits, and signs what happened.",
    footer = {
      "",
      "Each command prints one JSON object. Exit codes: 0 done, 2 bad input or refused",
      "before anything ran, 3 needs confirmation, 4 stopped or blocked, 5 failed."
    })
final class Invocation implements AutoCloseable {
  @Option(
      names = "--home",
      paramLabel = "DIR",
      description = "The journal's and key's folder (default: SUCCESSOR_HOME, or ~/.successor).")
  private @Nullable Path home;

  @Option(
      names = "--journal",
      paramLabel = "JDBC_URL",
      description =
          "A PostgreSQL journal that hosts share, in place of the home's (default:"
              + " SUCCESSOR_JOURNAL). Its password is read from SUCCESSOR_JOURNAL_PASSWORD.")
  private @Nullable String journalUrl;

  @Option(
      names = "--trust-key",
      paramLabel = "HEX",
      split = ",",
      description =
          "The public key of a host that shares the journal (default: SUCCESSOR_TRUSTED_KEYS)."
              + " Repeatable. No other key can then reopen a permit or lift a pause.")
  private List<String> trustedKeys = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Consumer<Path> prepareSqlite;
  private final List<Successor> opened = new CopyOnWriteArrayList<>();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private Optional<Journal> sharedJournal = Optional.empty();

  Invocation(Map<String, String> environment, PrintWriter out, PrintWriter err) {
    this(environment, out, err, cache -> {});
  }

  /**
   * Makes an invocation that has the process to itself.
   *
   * @param prepareSqlite is given the user's cache folder before a home's journal is opened
   */
  Invocation(
      Map<String, String> environment,
      PrintWriter out,
      PrintWriter err,
      Consumer<Path> prepareSqlite) {
    this.prepareSqlite = prepareSqlite;
    this.environment = environment;
    this.out = out;
    this.err = err;
  }

  static SuccessorException invalid(String message) {
    return new SuccessorException(ErrorCode.INVALID_INPUT, message);
  }

  /** Refuses text in which the JVM has replaced bytes that the locale has no letters for. */
  static String requireDecoded(String what, String text) {
    if (text.indexOf('\uFFFD') >= 0) {
      throw invalid(
          what + " is not valid text in this locale; give it in UTF-8, with LC_ALL=C.UTF-8 set");
    }
    return text;
  }

  /** Returns an environment variable, unless it is unset or empty. */
  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .filter(value -> !value.isEmpty())
        .map(value -> requireDecoded("the variable " + name, value));
  }

  Map<String, String> environment() {
    return environment;
  }

  Path home() {
    return Optional.ofNullable(home)
        .or(() -> variable("SUCCESSOR_HOME").map(Path::of))
        .orElseGet(() -> userHome().resolve(".successor"));
  }

  /** Tells whether the journal would be the home's, and is not there yet. */
  boolean homeIsNew() {
    return sharedJournal().isEmpty() && Files.notExists(home().resolve("journal.db"));
  }

  private Path userHome() {
    return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
  }

  private Path cache() {
    return variable("XDG_CACHE_HOME")
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElseGet(() -> userHome().resolve(".cache"))
        .resolve("successor");
  }

  /** Returns the library on this home. It is closed when the command ends or is interrupted. */
  Successor successor() {
    return successor(UnaryOperator.identity());
  }

  Successor successor(UnaryOperator<Successor.Builder> settings) {
    Successor.Builder builder =
        Successor.builder().home(home()).warnings(warning -> tell("warning: " + warning));
    Optional.of(trustedKeys)
        .filter(keys -> !keys.isEmpty())
        .or(
            () ->
                variable("SUCCESSOR_TRUSTED_KEYS")
                    .map(keys -> List.of(keys.strip().split("[,\\s]+"))))
        .ifPresent(builder::trustedKeys);
    sharedJournal().ifPresentOrElse(builder::journal, () -> prepareSqlite.accept(cache()));
    Successor successor = settings.apply(builder).build();
    opened.add(successor);
    return successor;
  }

  private synchronized Optional<Journal> sharedJournal() {
    if (sharedJournal.isEmpty()) {
      var login = new Properties();
      variable("SUCCESSOR_JOURNAL_PASSWORD").ifPresent(secret -> login.put("password", secret));
      sharedJournal =
          Optional.ofNullable(journalUrl)
              .or(() -> variable("SUCCESSOR_JOURNAL"))
              .map(url -> Journals.postgres(url, login));
    }
    return sharedJournal;
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  /** Says something to the operator, on one line that no page or provider can make into more. */
  void tell(String message) {
    err.println(Terminal.line(message));
  }

  /** Stops any runs and waits for their receipts, telling whether the library was in use. */
  boolean stopRuns() {
    opened.forEach(Successor::close);
    stopped.countDown();
    return !opened.isEmpty();
  }

  /** Waits until Ctrl-C has stopped the runs, for a command that would otherwise never end. */
  void awaitStop() throws InterruptedException {
    stopped.await();
  }

  @Override
  public void close() {
    stopRuns();
    sharedJournal.ifPresent(Journal::close);
  }
}
