package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.ActionResult;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Progress;
import dev.successor.api.Target;
import dev.successor.core.permit.Terms;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.EventType;
import dev.successor.internal.Sha256;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Effect;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's computer, whose every view is scrubbed, saved and journaled before anyone sees it. */
final class Screen {
  // An action that is already on its way is given this long to be observed, not left unknown.
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Scene scene;
  private final TrafficDesk traffic;
  private @Nullable Computer computer;
  private volatile @Nullable Observation latest;
  private String latestHash = "";
  private int screenshots;

  Screen(Scene scene) {
    this.scene = scene;
    this.traffic = new TrafficDesk(scene, () -> Optional.ofNullable(latest));
  }

  /** Starts the computer and takes the first view. */
  void open(ComputerHandle handle) {
    Terms terms = scene.plan().terms();
    ComputerRequest request =
        ComputerRequest.of(terms.task(), traffic)
            .withSites(terms.sites())
            .withSecrets(terms.secrets());
    scene.watch().check();
    // A launch that was walked away from could finish after its removal had been verified.
    Computer opened = ForeignCall.COMPUTER.now(() -> terms.actuator().open(handle, request));
    computer = opened;
    scene.watch().check();
    keep(ForeignCall.COMPUTER.await(opened::start, scene.watch()::check), JsonObject.builder());
  }

  /** Returns the latest view, once there is one. */
  Observation latest() {
    return Objects.requireNonNull(latest);
  }

  Optional<Target> locate(Action action) {
    return ForeignCall.COMPUTER
        .await(() -> Objects.requireNonNull(computer).locate(action), scene.watch()::check)
        .map(scene.redactor()::scrub);
  }

  /** Reads the controls as they are now. They are not recorded: what is done to them is. */
  Controls controls() {
    return scene
        .redactor()
        .scrub(
            ForeignCall.COMPUTER.await(
                () -> Objects.requireNonNull(computer).controls(), scene.watch()::check));
  }

  /** Sends an action that has passed the gate, and records the view after it. */
  ActionResult perform(Effect effect, Action action) {
    Observation seen =
        ForeignCall.COMPUTER.await(
            () -> Objects.requireNonNull(computer).perform(action),
            () -> scene.watch().checkWithGrace(GRACE));
    boolean sent = whyNotSent(seen).isEmpty();
    JsonObject.Builder event = JsonObject.builder().put("effect", effect.id());
    boolean changed = keep(seen, sent ? event : event.put("sent", false));
    return sent
        ? ActionResult.observed(action, effect.target().orElse(null), latest(), changed)
        : ActionResult.notRun(action, whyNotSent(latest()).orElseThrow())
            .withError(ErrorCode.ACTION_REFUSED);
  }

  /** Tells whether the latest view has a note of a kind. */
  boolean shows(Note.Kind kind) {
    return noted(latest(), kind).isPresent();
  }

  private static Optional<String> whyNotSent(Observation seen) {
    return noted(seen, Note.Kind.CUT_SHORT).isPresent()
        ? Optional.empty()
        : noted(seen, Note.Kind.NOT_SENT).or(() -> noted(seen, Note.Kind.SECRET_REFUSED));
  }

  private static Optional<String> noted(Observation seen, Note.Kind kind) {
    return seen.notes().stream().filter(note -> note.kind() == kind).map(Note::text).findFirst();
  }

  /** Lets the computer go. */
  void close() {
    if (computer != null) {
      computer.close();
    }
  }

  /** Journals the requests that the page has made since the last view. */
  void flushTraffic() {
    traffic.flush();
  }

  private boolean keep(Observation raw, JsonObject.Builder event) {
    Observation seen = scene.redactor().scrub(raw);
    byte[] png = seen.png();
    String hash = Sha256.of(png);
    String file = OutputFolder.screenshotName(screenshots);
    boolean changed = !hash.equals(latestHash);

    scene.folder().add(file, png);
    traffic.flush();
    scene
        .log()
        .append(
            EventType.OBSERVED,
            event
                .put("file", file)
                .put("sha256", hash)
                .put("changed", changed)
                .put("settled", seen.isSettled())
                .put("url", seen.url())
                .put("notes", seen.notes().stream().map(Screen::toJson).toList())
                .build());
    screenshots++;
    latestHash = hash;
    latest = seen;
    scene
        .announcer()
        .tell(
            Progress.Kind.OBSERVED,
            describe(file, seen, changed),
            Optional.of(scene.folder().path().resolve(file)));
    return changed;
  }

  private static JsonObject toJson(Note note) {
    return JsonObject.builder().put("kind", note.kind()).put("text", note.text()).build();
  }

  private static String describe(String file, Observation seen, boolean changed) {
    var line = new StringBuilder("saved ").append(file);
    line.append(changed ? "" : ", no visible change").append(seen.isSettled() ? "" : ", unsettled");
    seen.notes().forEach(note -> line.append("; ").append(note));
    return line.toString();
  }
}
