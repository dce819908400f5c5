package dev.successor.browser.chromium;

import static dev.successor.browser.devtools.Connection.BROWSER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.Controls;
import dev.successor.api.ErrorCode;
import dev.successor.api.Observation;
import dev.successor.api.SuccessorException;
import dev.successor.api.Target;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.Router;
import dev.successor.internal.Text;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerRequest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One browser's life: it wires the parts together, bounds each call, and ends them all. */
final class ChromiumComputer implements Computer {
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
  private final Router router;
  private final Dialogs dialogs;
  private final Tabs tabs;
  private final Interceptor interceptor;
  private volatile @Nullable Operator operator;

  ChromiumComputer(BrowserProcess process, ComputerRequest request) {
    this.process = process;
    this.request = request;
    Viewport viewport = request.task().viewport();
    var traffic = new PausingTraffic(request.traffic(), deadline);
    router = new Router(ComputerRequest.of(request.task(), traffic).withSites(request.sites()));
    dialogs = new Dialogs(connection, deadline, notes, viewport);
    tabs = new Tabs(connection, deadline, notes, viewport, dialogs::isOpen);
    interceptor = new Interceptor(connection, router, traffic, tabs, loads, notes);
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
    var camera = new Camera(deadline, viewport, shell && !mac);
    var clock = new PageClock(deadline, notes);
    var keyboard = new Keyboard(mac);
    var settler = new Settler(tabs, loads, dialogs, clock, camera, deadline);
    var observer = new Observer(settler, tabs, dialogs, camera, deadline, notes, viewport);
    var navigator = new Navigator(tabs, router, request.traffic(), deadline, notes);
    var typist = new Typist(tabs, keyboard, camera, settler, deadline, notes, request.secrets());
    var mouse = new Mouse(keyboard, camera, clock, notes);

    navigator.start(tabs.openFirst(camera));
    operator = new Operator(tabs, dialogs, mouse, typist, navigator, settler, observer, notes);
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
    return started().controls(request.task().viewport());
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
    return version;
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
    dialogs.on(event);
    tabs.on(event);
    interceptor.on(event);
  }

  private void release() {
    process.close();
    interceptor.close();
  }
}
