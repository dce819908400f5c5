package dev.successor.browser.chromium;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.browser.network.PageRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells the requests that a page keeps making by itself from those that an action caused. A long
 * poll takes over from one that the server held for seconds; a short one asks the same over and
 * over. A write that comes after an input, while the requests like it are all still held, takes
 * over from none of them. Times are in milliseconds. Not thread-safe.
 */
final class Polls {
  private static final int HELD_MILLIS = 3_000;
  private static final int MAX_GAP_MILLIS = 1_500;
  private static final int ROUTINE_MILLIS = 800;
  private static final int MAX_SERIES = 1_000;

  private static final Pattern VALUES_AND_NUMBERS = Pattern.compile("=[^&]*+|\\d++");
  private static final Pattern NUMBERS = Pattern.compile("\\d++");
  private static final Pattern TIMESTAMPS = Pattern.compile("\\d{10,}+");
  private static final int COMPARED_BODY_BYTES = 2_000;

  private final Map<Integer, Series> byShape = new HashMap<>();
  private final Set<String> framesLoadedSinceInput = new HashSet<>();

  /** Requests that differ only in a cursor or a timestamp, each soon after the one before. */
  static final class Series {
    private int open;
    private long latest;
    private long ended;
    private int question;
    private int repeats;
    private long repeatsSince;
    private boolean isHeld;
    private boolean isWaitingSinceInput;

    boolean isPoll() {
      return isHeld || (repeats >= 2 && latest - repeatsSince >= ROUTINE_MILLIS);
    }

    void end(long now) {
      isHeld |= now - latest >= HELD_MILLIS;
      isWaitingSinceInput = false;
      open--;
      ended = now;
    }

    private boolean isOver(long now) {
      return open == 0 && now - ended > MAX_GAP_MILLIS;
    }

    private void add(int asked, long now) {
      isHeld |= open > 0 && now - latest >= HELD_MILLIS;
      // Requests that are made side by side are a page's work, not its waiting.
      if (asked == question && open == 0) {
        repeats++;
      } else {
        repeats = 0;
        repeatsSince = now;
      }
      question = asked;
      latest = now;
      open++;
    }
  }

  /** Returns the series that a script's request joins, which must be told when that ends. */
  Series begin(PageRequest request, String frame, long now) {
    if (byShape.size() >= MAX_SERIES) {
      byShape.clear();
    }
    byte[] sent = request.body().orElse(new byte[0]);
    String body = new String(sent, 0, Math.min(sent.length, COMPARED_BODY_BYTES), ISO_8859_1);
    String[] url = (request.url() + "?").split("\\?", 2);
    int shape =
        Objects.hash(
            request.method(),
            url[0],
            VALUES_AND_NUMBERS.matcher(url[1]).replaceAll(""),
            NUMBERS.matcher(body).replaceAll(""));
    // Taking a read for a poll costs an early screenshot, but a write would be cut off at closing.
    boolean mayBeInputsWrite = request.isWrite() && !framesLoadedSinceInput.contains(frame);
    Series series = byShape.get(shape);
    if (series == null || series.isOver(now) || (mayBeInputsWrite && series.isWaitingSinceInput)) {
      series = new Series();
      byShape.put(shape, series);
    }
    series.add(TIMESTAMPS.matcher(request.url() + body).replaceAll("").hashCode(), now);
    return series;
  }

  /** Takes what follows for an answer to input, except where a poll is already going on. */
  void noticeInput() {
    byShape.values().removeIf(series -> series.open == 0 && (series.isHeld || !series.isPoll()));
    byShape.values().forEach(series -> series.isWaitingSinceInput = series.open > 0);
    framesLoadedSinceInput.clear();
  }

  /** Lets a frame's next page take over the polls of the one that it replaces. */
  void noticePage(String frame) {
    if (framesLoadedSinceInput.size() < MAX_SERIES) {
      framesLoadedSinceInput.add(frame);
    }
  }
}
