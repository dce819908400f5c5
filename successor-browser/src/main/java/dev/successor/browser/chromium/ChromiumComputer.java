package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import dev.successor.api.WholeText;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.Router;
import dev.successor.internal.Daemons;
import dev.successor.internal.Text;
import dev.successor.spi.BrowserState;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerRequest;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One browser's life: it wires the parts together, bounds each call, and ends them all. */
final class ChromiumComputer implements Computer {
  private static final Logger LOG = LoggerFactory.getLogger(ChromiumComputer.class);

  // The first version that can both draw a select's list in the page and hold the caret still.
  private static final int OLDEST_VERSION = 140;
  private static final Pattern VERSION = Pattern.compile("/(\\d{1,4})\\.");
  private static final int MAX_DIAGNOSTICS = 1_000;

  private final BrowserProcess process;
  private final ComputerRequest request;
  private final Connection connection = new Connection(this::release);
  private final Deadline deadline = new Deadline(connection);
  private final Notes notes = new Notes();
  private final Loads loads = new Loads();
  private final Messages messages = new Messages();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Daemons.named("successor-browser-timer"), new ThreadPoolExecutor.DiscardPolicy());
  private final OpenRequests requests = new OpenRequests(loads, notes, timer);
  private final Router router;
  private final Dialogs dialogs;
  private final Tabs tabs;
  private final Frames frames;
  private final FileChooser chooser;
  private final Downloads downloads;
  private final StateCarrier state;
  private final WebFeatures web;
  private final Interceptor interceptor;
  private final PageReader reader;
  private volatile @Nullable Operator operator;
  private volatile @Nullable Departure departure;
  private volatile @Nullable Camera camera;

  ChromiumComputer(BrowserProcess process, ComputerRequest request) {
    this.process = process;
    this.request = request;
    Viewport viewport = request.task().viewport();
    var traffic = new PausingTraffic(request.traffic(), deadline);
    router =
        new Router(
            ComputerRequest.of(request.task(), traffic)
                .withSites(request.sites())
                .withFiles(request.files())
                .withRegion(request.region()));
    dialogs = new Dialogs(connection, deadline, notes, viewport);
    tabs = new Tabs(connection, deadline, notes, viewport, dialogs::isOpen);
    timer.setRemoveOnCancelPolicy(true);
    frames = new Frames(tabs, deadline, timer);
    chooser = new FileChooser(notes, request.files());
    downloads = new Downloads(connection, tabs, loads, deadline, notes, request.downloads());
    state = new StateCarrier(connection, tabs, deadline);
    if (!request.files().isEmpty() || request.downloads().isPresent()) {
      connection.allowFiles();
      tabs.runFirst(
          Scripts.NO_PICKERS + (request.downloads().isPresent() ? Scripts.DOWNLOADS : ""));
    }
    web = new WebFeatures(connection, request, router, tabs, loads, notes, timer);
    interceptor =
        new Interceptor(connection, router, traffic, tabs, loads, requests, downloads, web, notes);
    reader = new PageReader(tabs, dialogs, viewport);
    connection.start(process.fromBrowser(), process.toBrowser(), this::on);
  }

  @Override
  public Observation start() throws InterruptedException {
    beginCall();
    Reply intercepting = interceptor.enable();
    JsonNode version = handshake();
    deadline.require(intercepting);

    Viewport viewport = request.task().viewport();
    boolean mac = version.path("userAgent").asText().contains("Macintosh");
    boolean shell = version.path("product").asText().startsWith("Headless");
    Optional<Frames> onRequest = Optional.of(frames).filter(unused -> shell && !mac);
    var camera = new Camera(deadline, viewport, onRequest);
    this.camera = camera;
    var keyboard = new Keyboard(mac);
    var settler =
        new Settler(
            tabs, loads, requests, dialogs, messages, camera, deadline, notes, readsFrames());
    var observer = new Observer(settler, tabs, dialogs, camera, deadline, notes, viewport);
    var navigator = new Navigator(tabs, router, web.headers(), request.traffic(), deadline, notes);
    var pacer = new KeyPacer(camera, requests, deadline, notes);
    var typist = new Typist(tabs, keyboard, camera, pacer, settler, notes, request);
    var guard = new PressGuard(notes);
    var mouse = new Mouse(keyboard, camera, guard, settler, deadline, notes);
    var uploader = new Uploader(tabs, mouse, chooser, settler, deadline, notes, request.files());
    web.headers().setUserAgent(version.path("userAgent").asText());
    Tab first = tabs.openFirst(camera);
    if (request.state().isPresent()) {
      state.load(request.state().get(), camera);
    }
    web.allowClipboard(tabs.context());
    onRequest.ifPresent(Frames::start);
    navigator.start(first);
    operator =
        new Operator(
            tabs, dialogs, mouse, guard, typist, uploader, navigator, settler, requests, observer,
            notes);
    departure =
        new Departure(
            tabs, dialogs, loads, requests, settler, deadline, notes, router.takesWrites());
    return observer.observe();
  }

  @Override
  public Optional<Target> locate(Action action) throws InterruptedException {
    beginCall();
    return started().locate(action);
  }

  @Override
  public Observation perform(Action action) throws InterruptedException {
    beginCall();
    return started().perform(action);
  }

  @Override
  public Controls controls() throws InterruptedException {
    beginCall();
    return reader.controls();
  }

  @Override
  public WholeText read() throws InterruptedException {
    beginCall();
    return reader.read();
  }

  @Override
  public Optional<WholeText> read(Control control) throws InterruptedException {
    beginCall();
    return reader.read(control);
  }

  @Override
  public Optional<String> visibleText() throws InterruptedException {
    beginCall();
    return Optional.of(reader.visibleText(readsFrames()));
  }

  @Override
  public List<Note> leave() throws InterruptedException {
    beginCall();
    Departure current = departure;
    if (current == null) {
      return List.of();
    }
    Optional<Note> unfinished = downloads.finish();
    deadline.restart();
    return Stream.concat(unfinished.stream(), current.leave().stream()).toList();
  }

  @Override
  public BrowserState state() throws InterruptedException {
    beginCall();
    return state.read(request.sites(), requireNonNull(camera, "the computer has not been started"));
  }

  @Override
  public void close() {
    connection.fail(new SuccessorException(ErrorCode.COMPUTER_FAILED, "the browser was closed"));
  }

  private JsonNode handshake() throws InterruptedException {
    JsonNode version;
    try {
      version = deadline.require(connection.send(BROWSER, "Browser.getVersion"));
    } catch (SuccessorException e) {
      // Only here is standard error quoted: later it may hold what a page wrote.
      String output = process.diagnostics().strip();
      String tail = output.substring(Math.max(0, output.length() - MAX_DIAGNOSTICS));
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          "the browser did not start ("
              + e.getMessage()
              + "); its last output was: "
              + Text.oneLine(Text.bounded(tail, MAX_DIAGNOSTICS)),
          e);
    }
    String product = version.path("product").asText();
    Matcher major = VERSION.matcher(product);
    if (!major.find() || Integer.parseInt(major.group(1)) < OLDEST_VERSION) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          "the browser is "
              + Text.quote(product)
              + "; use version "
              + OLDEST_VERSION
              + " or later");
    }
    LOG.debug("Driving {}", Text.quote(product));
    return version;
  }

  // The text of a handoff is searched for markers, which a frame must not be able to supply.
  private boolean readsFrames() {
    return request.task().kind() == Task.Kind.WEB;
  }

  private void beginCall() throws InterruptedException {
    connection.check();
    connection.renewAllowance();
    deadline.restart();
  }

  private Operator started() {
    Operator current = operator;
    if (current == null) {
      throw new IllegalStateException("the computer has not been started");
    }
    return current;
  }

  private void on(Event event) {
    if (state.answers(event)) {
      return;
    }
    web.on(event);
    dialogs.on(event);
    tabs.on(event);
    chooser.on(event);
    downloads.on(event);
    interceptor.on(event);
    messages.on(event);
    Signal.of(event).ifPresent(frames::on);
  }

  private void release() {
    process.close();
    timer.shutdownNow();
    requests.close();
    downloads.close();
    router.close();
    web.close();
  }
}
