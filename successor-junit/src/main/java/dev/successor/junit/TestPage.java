package dev.successor.junit;

import static java.util.Objects.requireNonNull;

import dev.successor.Session;
import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A session's page, worked by the roles and names of its controls. Each step waits for its control
 * to be there, enabled and uncovered, and scrolls down and up to find it. A step that cannot be
 * taken, or that did not take, fails the test and says what was there instead.
 */
public final class TestPage {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(40);
  private static final int MAX_QUOTED = 4000;
  private static final Set<Note.Kind> DID_NOT_TAKE =
      EnumSet.of(Note.Kind.NO_EFFECT, Note.Kind.CUT_SHORT, Note.Kind.CLICK_MISSED);

  private final Session session;
  private final Optional<Path> report;
  private final Duration timeout;
  private final Optional<String> group;
  private final OptionalInt index;

  private TestPage(
      Session session,
      Optional<Path> report,
      Duration timeout,
      Optional<String> group,
      OptionalInt index) {
    this.session = session;
    this.report = report;
    this.timeout = timeout;
    this.group = group;
    this.index = index;
  }

  /** Returns a session's page, which waits five seconds. */
  public static TestPage of(Session session) {
    return of(requireNonNull(session), Optional.empty());
  }

  /** Returns a page whose failures link the report that will be kept if they fail the test. */
  static TestPage of(Session session, Optional<Path> report) {
    return new TestPage(session, report, DEFAULT_TIMEOUT, Optional.empty(), OptionalInt.empty());
  }

  /** Returns this page waiting so long for each step and assertion. */
  public TestPage withTimeout(Duration timeout) {
    Require.that(!timeout.isNegative(), "the timeout must not be negative");
    return new TestPage(session, report, timeout, group, index);
  }

  /** Returns this page looking for controls only within a group, a dialog or a table's row. */
  public TestPage in(String group) {
    return new TestPage(session, report, timeout, Optional.of(group), index);
  }

  /** Returns this page choosing by position, from 0, among visible controls that are alike. */
  public TestPage nth(int index) {
    Require.that(index >= 0, "the index counts from 0, but is " + index);
    return new TestPage(session, report, timeout, group, OptionalInt.of(index));
  }

  /** Returns the session, for any other action. */
  public Session session() {
    return session;
  }

  /** Clicks the control with a role, such as {@code button} or {@code link}, and a name. */
  public TestPage click(String role, String name) {
    return take(Wanted.withRole(role, name), control -> Optional.empty(), Control::click);
  }

  /** Replaces the text of the field with a name. The text may hold a secret's placeholder. */
  public TestPage fill(String name, String text) {
    boolean isOneLine = !text.contains("\n") && !text.contains("\r");
    var field = Wanted.enabled("field", name, control -> control.kind() == Control.Kind.TYPE);
    return take(
        field,
        control -> unless(isOneLine || control.is("multiline"), control + " holds only one line"),
        control -> control.fill(text));
  }

  /**
   * Chooses an option, by its label or else its value, in the {@code <select>} with a name. For a
   * list that the page draws itself, click it or fill it, and then click the {@code option}.
   */
  public TestPage select(String name, String option) {
    var list = Wanted.enabled("<select>", name, control -> control.kind() == Control.Kind.SELECT);
    return take(
        list,
        control ->
            unless(
                control.option(option).isPresent(),
                control + " has no single option " + Text.quote(option)),
        control -> control.select(option).byLabel());
  }

  /** Presses a key or a chord, such as {@code "ENTER"} or {@code "CTRL", "S"}. */
  public TestPage press(String... keys) {
    return act(Action.keypress(keys), " of " + String.join("+", keys));
  }

  /** Opens a path of the app, such as {@code /orders}, or a whole URL. */
  public TestPage open(String url) {
    return act(
        Action.navigate(url.startsWith("/") ? SuccessorExtension.APP_ORIGIN + url : url),
        " to " + url);
  }

  /** Waits until a probe has no objection, or fails with its last and with what the page shows. */
  void await(Supplier<Optional<String>> objection) {
    long start = System.nanoTime();
    for (Optional<String> why = objection.get(); why.isPresent(); why = objection.get()) {
      pauseOrFail(start, why.get());
    }
  }

  /** Returns the one control that is what is wanted, once a test of it has no objection. */
  Control await(Wanted wanted, Function<Control, Optional<String>> objection) {
    var search = new ScrollSearch(session);
    long start = System.nanoTime();
    while (true) {
      Controls seen =
          search.find(now -> !matches(wanted, now).isEmpty() || wanted.isInOtherState(now, group));
      List<Control> found = matches(wanted, seen);
      Optional<String> why =
          found.size() == 1 ? objection.apply(found.get(0)) : Optional.of(notOne(wanted, found));
      if (why.isEmpty()) {
        return found.get(0);
      }
      pauseOrFail(start, why.get());
    }
  }

  private void pauseOrFail(long start, String why) {
    if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0) {
      throw failure(why + ", after " + timeout.toMillis() + " ms");
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new AssertionError("interrupted while " + why);
    }
    LockSupport.parkNanos(POLL.toNanos());
  }

  private List<Control> matches(Wanted wanted, Controls seen) {
    List<Control> all = wanted.on(seen, group);
    return index.isEmpty() ? all : all.stream().skip(index.getAsInt()).limit(1).toList();
  }

  private String notOne(Wanted wanted, List<Control> found) {
    String what =
        wanted
            + (index.isEmpty() ? "" : " at index " + index.getAsInt())
            + group.map(name -> " in " + Text.quote(name)).orElse("");
    return found.isEmpty()
        ? "there is no " + what
        : "the %s could be any of %s; choose with in() or nth()"
            .formatted(what, found.stream().map(Control::context).toList());
  }

  static Optional<String> unless(boolean holds, String objection) {
    return holds ? Optional.empty() : Optional.of(objection);
  }

  /** Acts on a control as it has just been read. A {@code Step} would read the page twice more. */
  private TestPage take(
      Wanted wanted,
      Function<Control, Optional<String>> objection,
      Function<Control, Action> action) {
    Control ready =
        await(
            wanted,
            control ->
                control
                    .coveredBy()
                    .map(cover -> control + " is covered by " + cover)
                    .or(() -> objection.apply(control)));
    return act(action.apply(ready), " on " + ready);
  }

  private TestPage act(Action action, String where) {
    ActionResult result = session.act(action);
    if (result.status() != ActionResult.Status.OBSERVED) {
      throw failure(action.type() + where + ": " + result.reason().orElseThrow());
    }
    for (Note note : result.observation().notes()) {
      if (DID_NOT_TAKE.contains(note.kind())) {
        throw failure(action.type() + where + " did not take: " + note.text());
      }
    }
    return this;
  }

  private AssertionError failure(String why) {
    // The report then ends with the page as it is now.
    session.act(Action.screenshot());
    String page =
        session
            .outcome()
            .map(ended -> "The run has ended: " + ended)
            .orElseGet(() -> session.controls().toText());
    // Gradle's console leaves out the suppressed exception that links it for every other failure.
    String link = report.map(file -> "The report: " + file.toUri() + "\n").orElse("");
    return new AssertionError(
        why + ".\n" + link + session.observe().url() + "\n" + Text.bounded(page, MAX_QUOTED));
  }
}
