package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A goal, the page to pursue it on, and the limits of the attempt. A task never names a model, a
 * key, an image or a site: those are the host's to choose.
 */
public final class Task {
  /** What a task can reach. */
  public enum Kind {
    /** {@code successor-computer}: a page given as HTML, which reaches only its listed URLs. */
    INLINE("successor-computer", 30, 100, 600),
    /** {@code successor-web}: starts at a URL, and may use the host's sites and secrets. */
    WEB("successor-web", 500, 2000, 3600);

    private final String spelling;
    private final int turnCeiling;
    private final int actionCeiling;
    private final int secondCeiling;

    Kind(String spelling, int turnCeiling, int actionCeiling, int secondCeiling) {
      this.spelling = spelling;
      this.turnCeiling = turnCeiling;
      this.actionCeiling = actionCeiling;
      this.secondCeiling = secondCeiling;
    }

    /** Returns the spelling of a task file. */
    @Override
    public String toString() {
      return spelling;
    }
  }

  private final Kind kind;
  private final JsonObject json;

  private Task(Kind kind, JsonObject json) {
    this.kind = kind;
    this.json = json;
  }

  /** Starts a task on a page of up to 200,000 characters, with a goal of up to 4,000. */
  public static Builder inline(String goal, String html) {
    var builder = new Builder(Kind.INLINE, goal);
    builder.fields.put("html", Require.text("html", html, 1, 200_000));
    return builder;
  }

  /** Starts a task at a URL that is listed in it or belongs to one of the host's sites. */
  public static Builder web(String goal, String startUrl) {
    var builder = new Builder(Kind.WEB, goal);
    builder.fields.put("start_url", Urls.page("start_url", startUrl));
    return builder.viewport(Viewport.DEFAULT);
  }

  /** Reads the object of a task file, filling in defaults and refusing unknown fields. */
  public static Task fromJson(JsonObject json) {
    return TaskFields.read(json);
  }

  /** Returns what the task can reach. */
  public Kind kind() {
    return kind;
  }

  /** Returns what the model is asked to do. */
  public String goal() {
    return json.string("goal");
  }

  /** Returns an inline task's page. */
  public Optional<String> html() {
    return json.optionalString("html");
  }

  /** Returns a web task's first URL. */
  public Optional<String> startUrl() {
    return json.optionalString("start_url");
  }

  /** Returns the exact URLs that the page may read. */
  public List<String> allowedUrls() {
    return json.strings("allowed_urls");
  }

  /** Returns what the author declares about the material. */
  public InputRights inputRights() {
    return TaskFields.inputRights(json);
  }

  /** Returns the terms under which the material is used. */
  public String license() {
    return json.string("license");
  }

  /** Returns the most turns. A turn is one call to the model, or one batch from the host. */
  public int maxTurns() {
    return (int) json.integer("max_turns");
  }

  /** Returns the most actions. */
  public int maxActions() {
    return (int) json.integer("max_actions");
  }

  /** Returns the most time, counted from the start of the run. */
  public Duration maxTime() {
    return Duration.ofSeconds(json.integer("max_seconds"));
  }

  /** Returns the most tokens, if a web task limits them. */
  public OptionalLong maxTokens() {
    return json.has("max_tokens")
        ? OptionalLong.of(json.integer("max_tokens"))
        : OptionalLong.empty();
  }

  /** Returns the time that a person has set aside to review the result. It is not enforced. */
  public Duration reviewTime() {
    return Duration.ofMinutes(json.integer("review_minutes"));
  }

  /** Returns the size of the screen. */
  public Viewport viewport() {
    return kind == Kind.WEB ? TaskFields.viewport(json) : Viewport.DEFAULT;
  }

  /** Returns the task as a permit binds it, with every default written out. */
  public JsonObject toJson() {
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Task that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return kind + " task " + Text.quote(goal());
  }

  /**
   * Collects a task's settings. Only {@link #rights} has no default; the limits default to 10
   * turns, 30 actions and 180 seconds. Not thread-safe.
   */
  public static final class Builder {
    private static final int MAX_URLS = 128;

    private final Kind kind;
    private final JsonObject.Builder fields;
    private final List<String> allowedUrls = new ArrayList<>();

    private Builder(Kind kind, String goal) {
      this.kind = kind;
      this.fields =
          JsonObject.builder()
              .put("schema_version", 1)
              .put("kind", kind.spelling)
              .put("goal", Require.text("goal", goal, 1, 4000))
              .put("max_turns", 10)
              .put("max_actions", 30)
              .put("max_seconds", 180)
              .put("review_minutes", 10);
    }

    /** Declares the rights to the material, and its terms in up to 1,000 characters. */
    public Builder rights(InputRights rights, String license) {
      if (rights == InputRights.CONFIDENTIAL) {
        requireWeb("input_rights confidential");
      }
      fields.put("input_rights", rights.toString());
      fields.put("license", Require.text("license", license, 1, 1000));
      return this;
    }

    /** Lets the page read one exact HTTPS URL, of up to 128. */
    public Builder allowUrl(String url) {
      String field = "allowed_urls[" + allowedUrls.size() + "]";
      Require.that(allowedUrls.size() < MAX_URLS, "allowed_urls may list at most 128 URLs");
      Require.that(!allowedUrls.contains(url), field + " repeats an earlier URL");
      allowedUrls.add(Urls.listed(field, url));
      return this;
    }

    /** Limits the turns: 1 to 30, or to 500 in a web task. A model spends one to finish. */
    public Builder maxTurns(int turns) {
      return limit("max_turns", turns, 1, kind.turnCeiling);
    }

    /** Limits the actions: 1 to 100, or to 2,000 in a web task. */
    public Builder maxActions(int actions) {
      return limit("max_actions", actions, 1, kind.actionCeiling);
    }

    /** Limits the time, in whole seconds: 10 to 600, or to 3,600 in a web task. */
    public Builder maxTime(Duration time) {
      Require.that(time.toNanosPart() == 0, "max_seconds must be a whole number of seconds");
      return limit("max_seconds", time.toSeconds(), 10, kind.secondCeiling);
    }

    /**
     * Limits a web task's tokens, input and output together. A call is made only if its supplier's
     * stated bound still fits, and is charged that bound when its usage is unknown. For a cap on
     * money, see the run's options.
     */
    public Builder maxTokens(long tokens) {
      requireWeb("max_tokens");
      return limit("max_tokens", tokens, 1, 1_000_000_000);
    }

    /** States the time set aside for review, in whole minutes: 1 to 120, by default 10. */
    public Builder reviewTime(Duration time) {
      Require.that(
          time.toSecondsPart() == 0 && time.toNanosPart() == 0,
          "review_minutes must be a whole number of minutes");
      return limit("review_minutes", time.toMinutes(), 1, 120);
    }

    /** Sets the size of a web task's screen. */
    public Builder viewport(Viewport viewport) {
      requireWeb("viewport");
      fields.put("viewport", viewport.toJson());
      return this;
    }

    /** Returns the task. */
    public Task build() {
      JsonObject json = fields.put("allowed_urls", allowedUrls).build();
      Require.that(json.has("input_rights"), "input_rights and license are required; call rights");
      return new Task(kind, json);
    }

    private Builder limit(String field, long value, int min, int max) {
      fields.put(field, Require.inRange(field, value, min, max));
      return this;
    }

    private void requireWeb(String what) {
      Require.that(kind == Kind.WEB, what + " is only for tasks of kind " + Kind.WEB);
    }
  }
}
