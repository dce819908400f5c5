package dev.successor.macos.audit;

import dev.successor.api.JsonObject;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The pictures that a reply names, sorted into those that this turn produced and the rest. */
public final class Evidence {
  /** A screenshot worth keeping. */
  public static final class Screenshot {
    private final String source;
    private final String fileName;
    private final byte[] bytes;

    private Screenshot(String source, String fileName, byte[] bytes) {
      this.source = source;
      this.fileName = fileName;
      this.bytes = bytes;
    }

    /** Returns a name that is safe to give a copy. */
    public String fileName() {
      return fileName;
    }

    /** Returns the picture as it was judged. */
    public byte[] bytes() {
      return bytes.clone();
    }
  }

  private static final int MAX_NAMED = 20;

  private final SeenScreenshots shots;
  private final ScreenshotSource files;
  private final List<Screenshot> accepted = new ArrayList<>();
  private final List<JsonObject> rejected = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean showsEnd;

  Evidence(List<String> named, SeenScreenshots shots, ScreenshotSource files) {
    this.shots = shots;
    this.files = files;
    List<String> names =
        Stream.concat(named.stream().map(SeenScreenshots::normalize), shots.lastImage().stream())
            .distinct()
            .toList();
    int surplus = Math.max(0, names.size() - MAX_NAMED);
    names.stream().skip(surplus).forEach(this::weigh);
    if (surplus > 0) {
      notes.add("only the last " + MAX_NAMED + " of " + names.size() + " pictures were examined");
    }
  }

  private void weigh(String name) {
    if (!shots.has(name) && !files.isHelpers(name)) {
      reject(name, "no read of this turn produced it");
      return;
    }
    ScreenshotSource.Found found = name.startsWith("data:") ? decode(name) : files.read(name);
    if (found instanceof ScreenshotSource.Content content) {
      examine(name, content.bytes());
    } else if (found instanceof ScreenshotSource.Unfit unfit) {
      reject(name, unfit.reason());
    } else {
      notes.add(
          SeenScreenshots.abbreviate(name)
              + " was produced by a read, but is not here to be examined");
      showsEnd |= shots.isCurrent(name);
    }
  }

  private void examine(String name, byte[] bytes) {
    Optional<String> format = ImageCheck.format(bytes);
    if (bytes.length > ImageCheck.MAX_BYTES || format.isEmpty()) {
      reject(name, "it is not a PNG, JPEG or WebP of at most 20 MiB");
      return;
    }
    if (format.get().equals("webp")) {
      notes.add(
          SeenScreenshots.abbreviate(name) + " is WebP, which cannot be checked for being blank");
    } else {
      Optional<String> objection = ImageCheck.objection(bytes, format.get());
      if (objection.isPresent()) {
        reject(name, objection.get());
        return;
      }
    }
    String fileName = name.startsWith("data:") ? "screenshot." + format.get() : fileNameOf(name);
    accepted.add(new Screenshot(SeenScreenshots.abbreviate(name), fileName, bytes));
    showsEnd |= shots.isCurrent(name);
  }

  /** Returns the name under which a copy of a file is kept. */
  public static String fileNameOf(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1).replaceAll("[^A-Za-z0-9._-]+", "-");
    return name.substring(Math.max(0, name.length() - 100));
  }

  private static ScreenshotSource.Found decode(String url) {
    try {
      return new ScreenshotSource.Content(
          Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)));
    } catch (IllegalArgumentException e) {
      return new ScreenshotSource.Unfit("it is not Base64");
    }
  }

  private void reject(String name, String why) {
    rejected.add(
        JsonObject.builder().put("path", SeenScreenshots.abbreviate(name)).put("why", why).build());
  }

  /** Returns the screenshots that passed. */
  public List<Screenshot> accepted() {
    return List.copyOf(accepted);
  }

  /** Returns why the pictures do not show how the turn ended, unless they do. */
  Optional<String> shortfall() {
    if (showsEnd) {
      return Optional.empty();
    }
    if (!rejected.isEmpty()) {
      JsonObject first = rejected.get(0);
      return Optional.of(
          "the evidence " + first.string("path") + " was rejected: " + first.string("why"));
    }
    return Optional.of("no screenshot from after the last state change is named as evidence");
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put("evidence", accepted.stream().map(shot -> shot.source).toList())
        .put("evidence_rejected", rejected)
        .put("evidence_notes", notes)
        .put("screenshots_seen", shots.names())
        .build();
  }
}
