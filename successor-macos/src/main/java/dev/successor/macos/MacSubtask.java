package dev.successor.macos;

import static java.util.Objects.requireNonNull;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import dev.successor.macos.run.LaunchSettings;
import dev.successor.macos.run.TaskDescription;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * One slice of work in one Mac app, which ends in a state that a read can confirm. Each text has up
 * to 8,000 characters. Immutable.
 */
public final class MacSubtask {
  /** How hard the model thinks. */
  public enum Effort {
    /** For a pure read. */
    LOW,
    /** The default. */
    MEDIUM,
    /** For an ambiguous subtask. */
    HIGH,
    /** Slow. */
    XHIGH;

    String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final String app;
  final TaskDescription request;
  final LaunchSettings settings;

  private MacSubtask(Builder given) {
    app = given.app;
    request =
        new TaskDescription(
            given.goal, given.done, given.start, given.allow, given.forbid, given.preapproved);
    settings =
        new LaunchSettings(
            Optional.of(given.effort.spelling()),
            given.model,
            given.timeout,
            given.allowDirect,
            given.skipPreflight);
  }

  /** Starts a subtask. Its app, goal and definition of done are required. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects a subtask. Not thread-safe. */
  public static final class Builder {
    private static final int MAX_TEXT = 8000;

    private String app = "";
    private String goal = "";
    private String done = "";
    private String start = "";
    private String allow = "";
    private String forbid = "";
    private String preapproved = "";
    private Effort effort = Effort.MEDIUM;
    private Optional<String> model = Optional.empty();
    private Duration timeout = Duration.ofMinutes(5);
    private boolean allowDirect;
    private boolean skipPreflight;

    private Builder() {}

    /** Names the only app that may be touched, by display name, {@code .app} path or bundle ID. */
    public Builder app(String app) {
      this.app = Require.nonBlank("the app", app, 1024);
      return this;
    }

    /** Says what to achieve. */
    public Builder goal(String goal) {
      this.goal = Require.nonBlank("the goal", goal, MAX_TEXT);
      return this;
    }

    /** Says what a read shows once the goal is met, such as a window's title or a field's value. */
    public Builder done(String done) {
      this.done = Require.nonBlank("the definition of done", done, MAX_TEXT);
      return this;
    }

    /** Says what the app shows at first. */
    public Builder start(String start) {
      this.start = Require.text("the starting state", start, 0, MAX_TEXT);
      return this;
    }

    /**
     * Lists what may be done, such as {@code "click, scroll, read"}. Other kinds of change block.
     */
    public Builder allow(String allow) {
      this.allow = Require.text("the allowed actions", allow, 0, MAX_TEXT);
      return this;
    }

    /** Lists what must not be done, such as {@code "send, delete"}. No approval overrides it. */
    public Builder forbid(String forbid) {
      this.forbid = Require.text("the forbidden actions", forbid, 0, MAX_TEXT);
      return this;
    }

    /**
     * Gives the person's exact words, if they approved a consequential step in advance. A word
     * under a negation or a condition approves nothing.
     */
    public Builder preapproved(String preapproved) {
      this.preapproved = Require.text("the pre-approval", preapproved, 0, MAX_TEXT);
      return this;
    }

    /** Sets the effort; by default medium. */
    public Builder effort(Effort effort) {
      this.effort = requireNonNull(effort);
      return this;
    }

    /** Uses another model than the profile's. */
    public Builder model(String model) {
      Require.that(
          model.strip().matches("[\\w.:/@-]{1,200}"), Text.quote(model) + " is not a model's name");
      this.model = Optional.of(model.strip());
      return this;
    }

    /** Bounds each turn, to between a second and an hour; by default five minutes. */
    public Builder timeout(Duration timeout) {
      this.timeout = LaunchSettings.requireTimeout(timeout);
      return this;
    }

    /** Accepts a profile that names no model provider, and so bills its account directly. */
    public Builder allowDirect(boolean allowDirect) {
      this.allowDirect = allowDirect;
      return this;
    }

    /** Launches without checking the setup first. The result says so. */
    public Builder skipPreflight(boolean skipPreflight) {
      this.skipPreflight = skipPreflight;
      return this;
    }

    /** Returns the subtask. */
    public MacSubtask build() {
      Require.that(
          !app.isEmpty() && !goal.isEmpty() && !done.isEmpty(),
          "a subtask needs an app, a goal and a definition of done");
      return new MacSubtask(this);
    }
  }
}
