package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do to the computer. Making an action checks its shape; whether a run accepts it is
 * for the run's {@link ActionPolicy} to say.
 *
 * <p>Each accessor names the types that it is for, and throws {@link IllegalStateException} for
 * others unless it says what they get.
 */
public final class Action {
  private static final int MAX_TEXT = 4000;
  private static final int MAX_OPTION = 500;
  private static final int MAX_OPTIONS = 100;
  private static final int MAX_PATH = 20;
  private static final int MAX_FILES = 20;
  private static final int MAX_SCROLL = 2000;
  private static final int MAX_WAIT_SECONDS = 300;

  /** What an action does. Later releases may add types. */
  public enum Type {
    /** Presses and releases a mouse button. */
    CLICK,
    /** Clicks the left button twice. */
    DOUBLE_CLICK,
    /** Clicks the left button three times, which selects a line. */
    TRIPLE_CLICK,
    /** Moves the pointer, to hover. */
    MOVE,
    /** Moves the pointer along a path with the left button held. */
    DRAG,
    /** Turns the wheel over a point. */
    SCROLL,
    /** Types text into whatever has the focus. */
    TYPE,
    /** Presses one chord. */
    KEYPRESS,
    /** Gives the page time. */
    WAIT,
    /** Only observes. */
    SCREENSHOT,
    /** Goes back in the tab's history. */
    BACK,
    /** Goes forward in the tab's history. */
    FORWARD,
    /** Opens a URL. Only in web tasks. */
    NAVIGATE,
    /** Only observes, and shows the page's text to the model. Only in web tasks. */
    READ_TEXT,
    /** Replaces the text of the field at a point. Only for a driver that reads controls. */
    FILL,
    /** Chooses an option of the list at a point. Only for a driver that reads controls. */
    SELECT,
    /** Gives lent files to what is at a point. Only in web tasks that were lent a file. */
    UPLOAD,
    /**
     * Only observes, and shows a download's text to the model. Only in web tasks that keep them.
     */
    READ_DOWNLOAD
  }

  private final Type type;

  // The recorded form is the state, so that what is signed cannot differ from what is done.
  private final JsonObject json;

  private Action(Type type, JsonObject.Builder fields) {
    this.type = type;
    this.json = fields.put("type", type).build();
  }

  /** Clicks the left button. */
  public static Action click(int x, int y) {
    return click(x, y, MouseButton.LEFT);
  }

  /** Clicks a button. */
  public static Action click(int x, int y, MouseButton button) {
    return new Action(Type.CLICK, at(x, y).put("button", button));
  }

  /** Clicks twice. */
  public static Action doubleClick(int x, int y) {
    return new Action(Type.DOUBLE_CLICK, at(x, y));
  }

  /** Clicks three times. */
  public static Action tripleClick(int x, int y) {
    return new Action(Type.TRIPLE_CLICK, at(x, y));
  }

  /** Hovers. */
  public static Action move(int x, int y) {
    return new Action(Type.MOVE, at(x, y));
  }

  /** Drags along 2 to 20 points. */
  public static Action drag(List<Point> path) {
    Require.inRange("the number of points in path", path.size(), 2, MAX_PATH);
    List<JsonObject> points = path.stream().map(point -> at(point.x(), point.y()).build()).toList();
    return new Action(Type.DRAG, JsonObject.builder().put("path", points));
  }

  /** Scrolls what is under a point by up to 2,000 pixels each way; positive is right and down. */
  public static Action scroll(int x, int y, int scrollX, int scrollY) {
    return new Action(
        Type.SCROLL,
        at(x, y)
            .put("scroll_x", Require.inRange("scroll_x", scrollX, -MAX_SCROLL, MAX_SCROLL))
            .put("scroll_y", Require.inRange("scroll_y", scrollY, -MAX_SCROLL, MAX_SCROLL)));
  }

  /** Types up to 4,000 characters, which may include a {@link Secret}'s placeholder. */
  public static Action type(String text) {
    return new Action(
        Type.TYPE, JsonObject.builder().put("text", Require.text("text", text, 0, MAX_TEXT)));
  }

  /** Presses one chord, in any spelling that {@link Chord#of} reads. */
  public static Action keypress(String... keys) {
    return keypress(Chord.of(List.of(keys)));
  }

  /** Presses one chord. */
  public static Action keypress(Chord chord) {
    return new Action(Type.KEYPRESS, JsonObject.builder().put("keys", chord.names()));
  }

  /** Gives the page time. */
  public static Action waitForPage() {
    return new Action(Type.WAIT, JsonObject.builder());
  }

  /**
   * Gives the page 1 to 300 whole seconds, for work that shows no sign of itself. The strict policy
   * allows only one second, which is the same action as {@link #waitForPage()}.
   */
  public static Action waitForPage(Duration time) {
    Require.that(time.toNanosPart() == 0, "a wait must be a whole number of seconds");
    int seconds = Require.inRange("seconds", time.toSeconds(), 1, MAX_WAIT_SECONDS);
    return seconds == 1
        ? waitForPage()
        : new Action(Type.WAIT, JsonObject.builder().put("seconds", seconds));
  }

  /** Takes a fresh observation. */
  public static Action screenshot() {
    return new Action(Type.SCREENSHOT, JsonObject.builder());
  }

  /** Goes back. */
  public static Action back() {
    return new Action(Type.BACK, JsonObject.builder());
  }

  /** Goes forward. */
  public static Action forward() {
    return new Action(Type.FORWARD, JsonObject.builder());
  }

  /** Opens an absolute HTTP or HTTPS URL of up to 2,048 characters. */
  public static Action navigate(String url) {
    return new Action(Type.NAVIGATE, JsonObject.builder().put("url", Urls.page("url", url)));
  }

  /** Shows the model the page's text, starting so many characters in. */
  public static Action readText(int offset) {
    Require.inRange("offset", offset, 0, Observation.MAX_TEXT);
    return new Action(Type.READ_TEXT, JsonObject.builder().put("offset", offset));
  }

  /**
   * Clicks a field and replaces its text with up to 4,000 characters, which may include a {@link
   * Secret}'s placeholder. Tabs and line breaks go in as text, and never as keys.
   */
  public static Action fill(int x, int y, String text) {
    return new Action(Type.FILL, at(x, y).put("text", Require.text("text", text, 0, MAX_TEXT)));
  }

  /**
   * Opens a list and clicks the option that has a value, or else a label. A list that takes several
   * choices keeps those that it has.
   */
  public static Action select(int x, int y, String option) {
    return new Action(
        Type.SELECT, at(x, y).put("option", Require.text("option", option, 0, MAX_OPTION)));
  }

  /** Makes up to 100 options, or none, the only choices of a list that takes several. */
  public static Action selectOnly(int x, int y, List<String> options) {
    String summary = Text.bounded(String.join(", ", requireOptions(options)), MAX_OPTION);
    return new Action(
        Type.SELECT, at(x, y).put("option", summary).put("options", List.copyOf(options)));
  }

  /**
   * Clicks a file input, or whatever opens a file chooser, and chooses 1 to 20 {@linkplain LentFile
   * lent files} by their names. If no chooser opens, they are dropped on the point.
   */
  public static Action upload(int x, int y, String... files) {
    return new Action(Type.UPLOAD, at(x, y).put("files", requireFiles(List.of(files))));
  }

  /**
   * Shows the model the text of a download that the run has kept, starting so many characters in.
   * The observation in its result has that text in place of the page's.
   */
  public static Action readDownload(String name, int offset) {
    return new Action(
        Type.READ_DOWNLOAD,
        JsonObject.builder()
            .put("name", Require.text("name", name, 1, MAX_OPTION))
            .put("offset", Require.inRange("offset", offset, 0, WholeText.MAX_LENGTH)));
  }

  static List<String> requireFiles(List<String> files) {
    Require.inRange("the number of files", files.size(), 1, MAX_FILES);
    return files.stream().map(LentFile::requireName).distinct().toList();
  }

  static List<String> requireOptions(List<String> options) {
    Require.inRange("the number of options", options.size(), 0, MAX_OPTIONS);
    return options.stream().map(each -> Require.text("option", each, 0, MAX_OPTION)).toList();
  }

  /**
   * Reads an action exactly as {@link #toJson} writes it. Other spellings, missing fields and extra
   * fields are refused.
   */
  public static Action fromJson(JsonObject json) {
    Action action =
        switch (Require.oneOf("type", json.string("type"), Type.values())) {
          case CLICK -> click(x(json), y(json), button(json));
          case DOUBLE_CLICK -> doubleClick(x(json), y(json));
          case TRIPLE_CLICK -> tripleClick(x(json), y(json));
          case MOVE -> move(x(json), y(json));
          case DRAG -> drag(path(json));
          case SCROLL ->
              scroll(x(json), y(json), pixels(json, "scroll_x"), pixels(json, "scroll_y"));
          case TYPE -> type(json.string("text"));
          case KEYPRESS -> keypress(Chord.of(json.strings("keys")));
          case WAIT ->
              json.has("seconds")
                  ? waitForPage(Duration.ofSeconds(json.integer("seconds")))
                  : waitForPage();
          case SCREENSHOT -> screenshot();
          case BACK -> back();
          case FORWARD -> forward();
          case NAVIGATE -> navigate(json.string("url"));
          case READ_TEXT -> readText(json.integer("offset", 0, Observation.MAX_TEXT));
          case UPLOAD -> upload(x(json), y(json), json.strings("files").toArray(String[]::new));
          case READ_DOWNLOAD ->
              readDownload(json.string("name"), json.integer("offset", 0, WholeText.MAX_LENGTH));
          case FILL -> fill(x(json), y(json), json.string("text"));
          case SELECT ->
              json.has("options")
                  ? selectOnly(x(json), y(json), json.strings("options"))
                  : select(x(json), y(json), json.string("option"));
        };
    if (json.has("modifiers")) {
      action = action.holding(modifiers(json));
    }
    if (json.has("by") && action.type == Type.SELECT) {
      action = action.byLabel();
    }
    json.requireOnly(action.json.names());
    if (!json.equals(action.json)) {
      throw Require.invalid("the action must be written " + action.json);
    }
    return action;
  }

  /** Returns this pointer action with some modifiers held, in place of any that it had. */
  public Action holding(Collection<Modifier> modifiers) {
    JsonObject.Builder fields = json.toBuilder().remove("modifiers");
    if (!modifiers.isEmpty()) {
      boolean entersValue = type == Type.FILL || type == Type.SELECT || type == Type.UPLOAD;
      Require.that(!points().isEmpty() && !entersValue, "only pointer actions take modifiers");
      fields.put("modifiers", EnumSet.copyOf(modifiers).stream().map(Modifier::name).toList());
    }
    return new Action(type, fields);
  }

  /**
   * Returns this {@code SELECT} going by the labels that a person reads. A text is taken for a
   * value only if no option has it as its label.
   */
  public Action byLabel() {
    return new Action(type, fieldsOf(Type.SELECT).toBuilder().put("by", "label"));
  }

  /** Returns what the action does. */
  public Type type() {
    return type;
  }

  /** Returns where the pointer goes: a drag's path, one point, or none for other actions. */
  public List<Point> points() {
    if (type == Type.DRAG) {
      return path(json);
    }
    return json.has("x") ? List.of(point(json)) : List.of();
  }

  /** Returns a click's button, and {@code LEFT} for other actions. */
  public MouseButton button() {
    return type == Type.CLICK ? button(json) : MouseButton.LEFT;
  }

  /** Returns the keys held during a pointer action, and none for other actions. */
  public Set<Modifier> modifiers() {
    return json.has("modifiers") ? modifiers(json) : Set.of();
  }

  /** Returns how far a {@code SCROLL} goes right. */
  public int scrollX() {
    return pixels(fieldsOf(Type.SCROLL), "scroll_x");
  }

  /** Returns how far a {@code SCROLL} goes down. */
  public int scrollY() {
    return pixels(fieldsOf(Type.SCROLL), "scroll_y");
  }

  /** Returns what a {@code TYPE} or a {@code FILL} types. */
  public String text() {
    return fieldsOf(type == Type.FILL ? type : Type.TYPE).string("text");
  }

  /** Returns the value or label that a {@code SELECT} chooses, or a summary of several. */
  public String option() {
    return fieldsOf(Type.SELECT).string("option");
  }

  /** Returns the options of a {@code SELECT} that was made by {@link #selectOnly}. */
  public Optional<List<String>> onlyOptions() {
    return fieldsOf(Type.SELECT).has("options")
        ? Optional.of(json.strings("options"))
        : Optional.empty();
  }

  /** Tells whether a {@code SELECT} goes {@linkplain #byLabel by label}. */
  public boolean isByLabel() {
    return fieldsOf(Type.SELECT).has("by");
  }

  /** Returns what a {@code KEYPRESS} presses. */
  public Chord chord() {
    return Chord.of(fieldsOf(Type.KEYPRESS).strings("keys"));
  }

  /** Returns how long a {@code WAIT} lasts before the page is left to settle. */
  public Duration waitTime() {
    return Duration.ofSeconds(fieldsOf(Type.WAIT).has("seconds") ? json.integer("seconds") : 1);
  }

  /** Returns what a {@code NAVIGATE} opens. */
  public String url() {
    return fieldsOf(Type.NAVIGATE).string("url");
  }

  /** Returns the names of the lent files of an {@code UPLOAD}. */
  public List<String> files() {
    return fieldsOf(Type.UPLOAD).strings("files");
  }

  /** Returns the name of what a {@code READ_DOWNLOAD} reads. */
  public String download() {
    return fieldsOf(Type.READ_DOWNLOAD).string("name");
  }

  /** Returns where a {@code READ_TEXT} or a {@code READ_DOWNLOAD} starts. */
  public int offset() {
    return (int) fieldsOf(type == Type.READ_DOWNLOAD ? type : Type.READ_TEXT).integer("offset");
  }

  /** Returns the action as a receipt holds it. */
  public JsonObject toJson() {
    return json;
  }

  private JsonObject fieldsOf(Type expected) {
    if (type != expected) {
      throw new IllegalStateException("this action is a " + type + ", not a " + expected);
    }
    return json;
  }

  private static JsonObject.Builder at(int x, int y) {
    return JsonObject.builder().put("x", x).put("y", y);
  }

  private static int pixels(JsonObject json, String name) {
    return json.integer(name, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static int x(JsonObject json) {
    return pixels(json, "x");
  }

  private static int y(JsonObject json) {
    return pixels(json, "y");
  }

  private static Point point(JsonObject json) {
    return new Point(x(json), y(json));
  }

  private static List<Point> path(JsonObject json) {
    return json.objects("path").stream().map(Action::point).toList();
  }

  private static MouseButton button(JsonObject json) {
    return Require.oneOf("button", json.string("button"), MouseButton.values());
  }

  private static Set<Modifier> modifiers(JsonObject json) {
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    json.strings("modifiers").forEach(name -> modifiers.add(Modifier.parse(name)));
    return Collections.unmodifiableSet(modifiers);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Action that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  /** Describes the action for a log. Typed text is left out, since it may be a password. */
  @Override
  public String toString() {
    String name = type.name().toLowerCase(Locale.ROOT);
    if (type == Type.KEYPRESS) {
      return name + " " + chord();
    }
    if (type == Type.UPLOAD) {
      return name + " " + String.join(", ", files()) + " " + point(json);
    }
    if (type == Type.NAVIGATE) {
      return name + " " + url();
    }
    return points().stream().map(point -> " " + point).collect(Collectors.joining("", name, ""));
  }
}
