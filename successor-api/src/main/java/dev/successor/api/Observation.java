package dev.successor.api;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What the computer showed at one moment. Everything in it came from a page and is untrusted. */
public final class Observation {
  /** The most characters of a page's text that are kept. */
  public static final int MAX_TEXT = 100_000;

  private static final int MAX_PNG_BYTES = 16_000_000;
  private static final int MAX_NOTES = 64;
  private static final byte[] PNG_SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

  private final byte[] png;
  private final String url;
  private final String text;
  private final List<Note> notes;
  private final boolean settled;
  private final Optional<Controls> controls;

  private Observation(Builder builder) {
    png = builder.png;
    url = builder.url;
    text = builder.text;
    notes = builder.notes;
    settled = builder.settled;
    controls = builder.controls;
  }

  /** Starts an observation from its screenshot, a PNG of up to 16,000,000 bytes. */
  public static Builder builder(byte[] png) {
    Require.inRange("a screenshot's size", png.length, PNG_SIGNATURE.length, MAX_PNG_BYTES);
    Require.that(
        Arrays.equals(Arrays.copyOf(png, PNG_SIGNATURE.length), PNG_SIGNATURE),
        "a screenshot must be a PNG");
    return new Builder(png.clone());
  }

  /** Starts an observation with this one's content. */
  public Builder toBuilder() {
    Builder copy = new Builder(png).url(url).text(text).notes(notes).settled(settled);
    controls.ifPresent(copy::controls);
    return copy;
  }

  /** Returns a copy of the screenshot, which has the size of the viewport. */
  public byte[] png() {
    return png.clone();
  }

  /** Returns the URL of the shown tab. */
  public String url() {
    return url;
  }

  /** Returns the page's rendered text, scrolled into view or not. */
  public String text() {
    return text;
  }

  /** Returns what happened that the screenshot does not show. */
  public List<Note> notes() {
    return notes;
  }

  /** Tells whether the page had come to rest, or was still changing when the wait ran out. */
  public boolean isSettled() {
    return settled;
  }

  /**
   * Returns the screen's controls, in the observation of each turn of a supplier that wants them.
   */
  public Optional<Controls> controls() {
    return controls;
  }

  @Override
  public String toString() {
    return "observation of " + Text.quote(url) + (settled ? "" : ", unsettled");
  }

  /** Collects an observation, making a page's text well-formed and bounded. Not thread-safe. */
  public static final class Builder {
    private final byte[] png;
    private String url = "";
    private String text = "";
    private List<Note> notes = List.of();
    private boolean settled = true;
    private Optional<Controls> controls = Optional.empty();

    private Builder(byte[] png) {
      this.png = png;
    }

    /** Sets the URL, cut to 65,536 characters, which is the longest that a page can ask for. */
    public Builder url(String url) {
      this.url = Text.bounded(url, 65_536);
      return this;
    }

    /** Sets the text, cut to {@link #MAX_TEXT} characters. */
    public Builder text(String text) {
      this.text = Text.bounded(text, MAX_TEXT);
      return this;
    }

    /** Sets the notes, keeping the first 64. */
    public Builder notes(List<Note> notes) {
      this.notes = notes.stream().limit(MAX_NOTES).toList();
      return this;
    }

    /** Says whether the page had come to rest; by default it had. */
    public Builder settled(boolean settled) {
      this.settled = settled;
      return this;
    }

    /** Sets the screen's controls. */
    public Builder controls(Controls controls) {
      this.controls = Optional.of(controls);
      return this;
    }

    /** Returns the observation. */
    public Observation build() {
      return new Observation(this);
    }
  }
}
