package dev.successor.testkit;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * A test double for a model: it follows a script, one line a turn. Each conversation starts the
 * script afresh, and fails if it is asked for more. Every receipt that it helps to make says that a
 * double drove the run. Thread-safe.
 */
public final class ScriptedSupplier implements ComputerSupplier {
  private static final long BOUND_WITHOUT_USAGE = 1000;

  private final List<Line> script;
  private final boolean stopsAtMishap;
  private final Collection<Briefing> briefings = new ConcurrentLinkedQueue<>();
  private final Collection<Turn> turns = new ConcurrentLinkedQueue<>();

  private ScriptedSupplier(List<? extends Line> script, boolean stopsAtMishap) {
    this.script = List.copyOf(script);
    this.stopsAtMishap = stopsAtMishap;
  }

  /** Starts a script that works a page as a person would, and fails if an action does not run. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns a supplier that gives this advice in order, whatever it is shown. */
  public static ScriptedSupplier of(Advice... script) {
    return of(List.of(script));
  }

  /**
   * Returns a supplier that gives this advice in order, whatever it is shown. A turn's token bound
   * is the total of its advice's usage, or 1,000 if it has none.
   */
  public static ScriptedSupplier of(List<Advice> script) {
    return new ScriptedSupplier(
        script.stream().map(Line.Fixed::new).toList(), /* stopsAtMishap= */ false);
  }

  /** Returns the briefing of each conversation opened so far. */
  public List<Briefing> briefings() {
    return List.copyOf(briefings);
  }

  /** Returns the turns shown so far, in all conversations, oldest first. */
  public List<Turn> turns() {
    return List.copyOf(turns);
  }

  @Override
  public SupplierIdentity identity() {
    return SupplierIdentity.of("scripted", "scripted", "").asTestDouble();
  }

  @Override
  public boolean wantsControls() {
    return script.stream().anyMatch(Line.Named.class::isInstance);
  }

  @Override
  public Conversation open(Briefing briefing) {
    briefings.add(briefing);
    return new Recital();
  }

  /**
   * Collects a script's lines, each of which takes a turn. A control is named as a screen reader
   * would name it. One that is further down the page is scrolled to, which takes more turns. One
   * that is missing, ambiguous or covered fails the run, with a message that says so. Not
   * thread-safe.
   */
  public static final class Builder {
    private final List<Line> script = new ArrayList<>();

    private Builder() {}

    /** Clicks a control. */
    public Builder click(String name) {
      return on(name, Control::click);
    }

    /** Gives lent files, by their names, to a file input, an upload button or a drop zone. */
    public Builder upload(String name, String... files) {
      String[] names = files.clone();
      return on(name, control -> control.upload(names));
    }

    /** Replaces the text of a field. A secret is filled in by its placeholder. */
    public Builder fill(String name, String text) {
      requireNonNull(text);
      return on(name, field -> field.fill(text));
    }

    /** Chooses from a list, by an option's value or label. */
    public Builder select(String name, String option) {
      requireNonNull(option);
      return on(name, list -> list.select(option));
    }

    /** Makes some options, or none, the only choices of a list that takes several. */
    public Builder selectOnly(String name, List<String> options) {
      List<String> copy = List.copyOf(options);
      return on(name, list -> list.selectOnly(copy));
    }

    /** Rests the pointer on a control. */
    public Builder hover(String name) {
      return on(name, Control::hover);
    }

    /** Does any action with a control. */
    public Builder on(String name, Function<Control, Action> action) {
      script.add(new Line.Named(requireNonNull(name), Optional.empty(), requireNonNull(action)));
      return this;
    }

    /** Does any action with the control that is within a named group, such as a form or a row. */
    public Builder on(String name, String group, Function<Control, Action> action) {
      script.add(new Line.Named(requireNonNull(name), Optional.of(group), requireNonNull(action)));
      return this;
    }

    /** Does a batch of actions as they are. */
    public Builder act(Action... batch) {
      script.add(new Line.Fixed(Advice.act(List.of(batch))));
      return this;
    }

    /** Returns the supplier, which after these lines claims that the goal is met. */
    public ScriptedSupplier done(String summary) {
      List<Line> whole = new ArrayList<>(script);
      whole.add(new Line.Fixed(Advice.done(summary)));
      return new ScriptedSupplier(whole, /* stopsAtMishap= */ true);
    }
  }

  private final class Recital implements Conversation {
    private final AtomicInteger position = new AtomicInteger();

    @Override
    public Advice advise(Turn turn) throws InterruptedException {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      turns.add(turn);
      Line.Saying saying = say(turn);
      if (saying.finished()) {
        position.incrementAndGet();
      }
      return saying.advice();
    }

    @Override
    public long tokenBound(Turn turn) {
      return say(turn).advice().usage().map(Usage::total).orElse(BOUND_WITHOUT_USAGE);
    }

    private Line.Saying say(Turn turn) {
      int index = position.get();
      Optional<String> mishap = Line.mishap(turn).filter(unused -> stopsAtMishap);
      if (mishap.isPresent()) {
        return failed("an action of the script did not run: " + mishap.get());
      }
      return index < script.size()
          ? script.get(index).say(turn)
          : failed("the script has no advice for turn " + (index + 1));
    }

    private Line.Saying failed(String reason) {
      return new Line.Saying(Advice.failed(reason), true);
    }
  }
}
