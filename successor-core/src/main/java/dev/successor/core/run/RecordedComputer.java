package dev.successor.core.run;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Progress;
import dev.successor.api.Target;
import dev.successor.api.WholeText;
import dev.successor.core.host.CallRunner;
import dev.successor.core.host.HostPart;
import dev.successor.core.permit.Terms;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunLog;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.BrowserState;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's computer, whose every view is saved and journaled before anyone sees it. */
final class RecordedComputer {
  // An action that is already on its way is given this long to be observed, not left unknown.
  private static final Duration GRACE = Duration.ofSeconds(2);
  // As long as a computer may take over an action.
  private static final Duration TYPING = Duration.ofSeconds(30);

  /** A view as it is, as its driver may see it, and as it is recorded. */
  record View(Observation real, Observation shown, Result.Observed recorded) {}

  private interface Query<T> {
    T ask(Computer computer) throws InterruptedException;
  }

  private final RunLog log;
  private final OutputFolder folder;
  private final StopWatcher stop;
  private final CallRunner calls;
  private final Redactor redactor;
  private final Listeners listeners;
  private final TrafficRecorder traffic;
  private final DownloadKeeper downloads;
  private @Nullable Computer computer;
  private volatile @Nullable View latest;
  private Optional<String> visibleInLatest = Optional.empty();

  RecordedComputer(RunParts run) {
    log = run.log();
    folder = run.folder();
    stop = run.stop();
    calls = run.calls();
    redactor = run.redactor();
    listeners = run.listeners();
    downloads = new DownloadKeeper(run, () -> Optional.ofNullable(latest).map(View::real));
    traffic =
        new TrafficRecorder(
            log, run.gate(), stop, redactor, () -> Optional.ofNullable(latest).map(View::real));
  }

  /** Starts the computer and takes the first view. */
  void open(Terms terms, ComputerHandle handle) {
    ComputerRequest request =
        terms
            .loans()
            .lendIn(
                ComputerRequest.of(terms.task(), traffic)
                    .withSites(terms.sites())
                    .withSecrets(terms.secrets())
                    .withRegion(terms.region())
                    .withPolicy(terms.policy()),
                downloads);
    stop.checkJournal();
    // A launch that was walked away from could finish after its removal had been verified.
    computer = HostPart.COMPUTER.call(() -> terms.actuator().open(handle, request));
    stop.checkJournal();
    View first = save(ask(Computer::start), /* sent= */ true);
    log.append(first.recorded());
    show(first);
  }

  /** Returns the latest view with nothing hidden, for whatever decides. */
  Observation real() {
    return requireNonNull(latest).real();
  }

  /** Returns the latest view as its driver may see it. */
  Observation shown() {
    return requireNonNull(latest).shown();
  }

  Optional<Target> locate(Action action) {
    return ask(opened -> opened.locate(action));
  }

  /** Reads the real controls. They are not recorded: what is done to them is. */
  Controls controls() {
    return ask(Computer::controls);
  }

  /** Reads the real controls for a host, who may judge expectations by them. */
  Controls controlsWithVisibleText() {
    // It is slow to read on a long page, and an expectation is about the latest view.
    if (visibleInLatest.isEmpty()) {
      visibleInLatest = visibleText();
    }
    Controls now = controls();
    return visibleInLatest.map(now::withVisibleText).orElse(now);
  }

  /** Reads the real text that a person could see now, if the computer can tell it from the rest. */
  Optional<String> visibleText() {
    return ask(Computer::visibleText);
  }

  /** Reads all the text of a control or else of the page, as its driver may see it. */
  Optional<WholeText> read(Optional<Control> control) {
    return ask(opened ->
            control.isPresent() ? opened.read(control.get()) : Optional.of(opened.read()))
        .map(redactor::forDriver);
  }

  /** Looks for a text in the real page, where a secret may also be named by its placeholder. */
  Optional<Boolean> showsText(String text) {
    WholeText page = ask(Computer::read);
    boolean found =
        Stream.of(page.text(), redactor.hideSecrets(page.text()))
            .anyMatch(each -> Text.squeeze(each).contains(Text.squeeze(text)));
    return Optional.of(found).filter(unused -> found || !page.isTruncated());
  }

  /** Sends an action that has passed the gate, and saves the view after it. */
  EffectGate.Done<View> perform(Action action) {
    if (action.type() == Action.Type.WAIT) {
      // A computer's own wait is one second, so no call to it is kept open for minutes.
      stop.sleep(action.waitTime().minusSeconds(1), () -> {});
    }
    Computer opened = requireNonNull(computer);
    // A download is read here, and all that the computer does meanwhile is look.
    Action sent = action.type() == Action.Type.READ_DOWNLOAD ? Action.screenshot() : action;
    // A page may send a code on before the action has ended.
    Instant began = Instant.now();
    redactor.learnCodes(action, began, began.plus(TYPING));
    Observation seen =
        calls.await(
            HostPart.COMPUTER, () -> opened.perform(sent), () -> stop.checkWithGrace(GRACE));
    redactor.learnCodes(action, began, Instant.now());
    View view = save(seen, whyNotSent(seen).isEmpty());
    return EffectGate.Done.of(view, view.recorded());
  }

  /** Makes a view that is in the journal the latest. */
  void show(View view) {
    latest = view;
    visibleInLatest = Optional.empty();
    Result.Observed seen = view.recorded();
    var line = new StringBuilder("saved ").append(seen.file());
    line.append(seen.changed() ? "" : ", no visible change")
        .append(seen.settled() ? "" : ", unsettled");
    view.shown().notes().forEach(note -> line.append("; ").append(note));
    listeners.tell(
        Progress.Kind.OBSERVED, line.toString(), Optional.of(folder.path().resolve(seen.file())));
  }

  /** Tells whether the latest view has a note of a kind. */
  boolean shows(Note.Kind kind) {
    return noted(real(), kind).isPresent();
  }

  /** Returns why none of the action before a view reached the page, if so. */
  static Optional<String> whyNotSent(Observation seen) {
    return noted(seen, Note.Kind.CUT_SHORT).isPresent()
        ? Optional.empty()
        : noted(seen, Note.Kind.NOT_SENT).or(() -> noted(seen, Note.Kind.SECRET_REFUSED));
  }

  /** Gives the pages their chance to save, and returns what came of it. */
  List<Note> leave() {
    return ask(Computer::leave);
  }

  /** Returns the run's downloads. */
  DownloadKeeper downloads() {
    return downloads;
  }

  /** Returns the browser's cookies and storage, even if the run has been told to end. */
  BrowserState state() {
    return calls.await(HostPart.COMPUTER, requireNonNull(computer)::state, () -> {});
  }

  /** Lets the computer go. */
  void close() {
    if (computer != null) {
      computer.close();
    }
  }

  /** Journals the requests that the page has made since the last view. */
  void flushTraffic() {
    downloads.awaitIdle();
    traffic.flush();
  }

  private <T> T ask(Query<T> query) {
    Computer opened = requireNonNull(computer);
    return calls.await(HostPart.COMPUTER, () -> query.ask(opened), stop::check);
  }

  private View save(Observation seen, boolean sent) {
    byte[] png = seen.png();
    String hash = Sha256.of(png);
    String file = OutputFolder.screenshotName(log.read(run -> run.activity().views().size()));
    folder.add(file, png);
    traffic.flush();
    View before = latest;
    var recorded =
        new Result.Observed(
            file,
            hash,
            redactor.url(seen.url()),
            before == null || !hash.equals(before.recorded().sha256()),
            seen.isSettled(),
            seen.notes().stream().map(note -> redactor.note(note, Integer.MAX_VALUE)).toList(),
            sent ? Optional.empty() : Optional.of(false));
    return new View(seen, redactor.forDriver(seen), recorded);
  }

  private static Optional<String> noted(Observation seen, Note.Kind kind) {
    return seen.notes().stream().filter(note -> note.kind() == kind).map(Note::text).findFirst();
  }
}
