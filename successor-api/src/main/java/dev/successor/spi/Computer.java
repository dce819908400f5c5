package dev.successor.spi;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.WholeText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One run's computer. Calls come one at a time, though not always on one thread, except for {@link
 * #close}. Each bounds its own time to about 30 seconds, not counting time spent in {@link
 * Traffic#reserve}, and gives up promptly when interrupted.
 *
 * <p>An exception ends the run with the effect of the current action unknown. What a page refuses
 * or ignores is no exception: it is a {@link Note} in the observation.
 */
public interface Computer extends AutoCloseable {
  /** Opens the task's page and returns the first view of it. It is called once, first. */
  Observation start() throws InterruptedException;

  /**
   * Returns what an action would reach now, with no effect that the page could notice: the element
   * at a pointer action's first point, or the focused one for keys. Other actions have no target.
   */
  Optional<Target> locate(Action action) throws InterruptedException;

  /** Sends the action exactly once, waits for the page to settle, and observes it. */
  Observation perform(Action action) throws InterruptedException;

  /**
   * Reads the controls that are on the screen now, with no effect that the page could notice. A
   * computer offers this exactly when its identity lists {@link Action.Type#FILL}.
   */
  default Controls controls() throws InterruptedException {
    throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "this computer cannot read controls");
  }

  /**
   * Reads all the text that a person could see in the page, scrolled into view or not, with the
   * values of its fields, and with no effect that the page could notice. By default it is the text
   * of {@link #controls}.
   */
  default WholeText read() throws InterruptedException {
    Controls screen = controls();
    boolean hasMore =
        Stream.of(screen.scrollUp(), screen.scrollDown(), screen.scrollLeft(), screen.scrollRight())
            .anyMatch(Optional::isPresent);
    return WholeText.of(screen.text(), hasMore || screen.isTruncated());
  }

  /**
   * Reads all the text of a control that {@link #controls} has listed: a field's value, a list's
   * options, or the words within anything else. A password's is empty. By default it is what {@link
   * #controls} now says of it.
   *
   * @return nothing if the control is no longer on the page
   */
  default Optional<WholeText> read(Control control) throws InterruptedException {
    return controls().all().stream()
        .filter(now -> now.element().equals(control.element()))
        .findFirst()
        .map(
            now ->
                WholeText.of(
                    switch (now.kind()) {
                      case TYPE -> now.value();
                      case SELECT ->
                          String.join(
                              "\n", now.options().stream().map(Control.Option::label).toList());
                      case CLICK, SCROLL -> now.name();
                    },
                    now.isTruncated() || now.kind() == Control.Kind.SCROLL));
  }

  /**
   * Reads the page's text as it is now, without what no one could see however far they scrolled,
   * such as words that are transparent or clipped away. Unlike {@link #read}, it has only what the
   * page says, and no field's value. Expectations are judged by it, and a web task ends with it.
   *
   * @return nothing, as by default, if the last observation's text is to count as seen
   */
  default Optional<String> visibleText() throws InterruptedException {
    return Optional.empty();
  }

  /**
   * Leaves the pages as a person closing the browser would, so that they can save their work, and
   * waits a bounded time for the writes that they make. It is called at most once, just before
   * {@link #close}, and only if the run was not stopped and did not fail.
   *
   * @return what the driver would have been told, such as that work was left unsaved
   */
  default List<Note> leave() throws InterruptedException {
    return List.of();
  }

  /**
   * Returns the cookies, and the local storage of the request's sites. It is called at most once,
   * as the last call before {@link #close}, and only if the host wants them saved.
   */
  default BrowserState state() throws InterruptedException {
    throw new SuccessorException(ErrorCode.COMPUTER_FAILED, "this computer cannot save its state");
  }

  /**
   * Lets the computer go, and fails any call in progress. It may be called from any thread and more
   * than once, returns promptly and never throws. Removal is proved by {@link Actuator#ensureGone}.
   */
  @Override
  void close();
}
