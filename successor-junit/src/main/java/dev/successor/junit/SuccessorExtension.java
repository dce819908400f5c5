package dev.successor.junit;

import static java.util.Objects.requireNonNull;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.api.LentFile;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.spi.Actuator;
import dev.successor.testkit.FakeActuator;
import dev.successor.testkit.Faults;
import dev.successor.testkit.ManualClock;
import java.net.URI;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test a host of its own, and keeps its runs' reports if the test fails. Register it in
 * a field with {@code @RegisterExtension}, or with {@code @ExtendWith} for the doubles. Immutable,
 * and safe for tests that run in parallel.
 *
 * <p>A test, or a method that runs before or after each, takes any of these as parameters:
 *
 * <ul>
 *   <li>a {@link TestPage} or its {@link Session}, open on the page or the app;
 *   <li>a {@link TestHost}, to let a supplier drive or to run several tasks;
 *   <li>{@link Faults} or a {@link ManualClock}, which the host uses if the test itself takes them.
 * </ul>
 */
public final class SuccessorExtension
    implements BeforeEachCallback, ParameterResolver, AfterEachCallback {
  /** The origin at which the browser sees the app under test. */
  public static final String APP_ORIGIN = "https://app.test";

  private static final Set<Class<?>> INJECTED =
      Set.of(TestPage.class, Session.class, TestHost.class, Faults.class, ManualClock.class);

  private final Computers computers;
  private final Subject subject;
  private final Loans loans;
  private final Path reports;

  /** Makes the extension that {@link #withDoubles} returns, for {@code @ExtendWith}. */
  public SuccessorExtension() {
    this(
        Computers.from(FakeActuator::create),
        new Subject.Page("<title>Blank</title>"),
        Loans.NONE,
        Path.of("target", "successor-reports"));
  }

  private SuccessorExtension(Computers computers, Subject subject, Loans loans, Path reports) {
    this.computers = computers;
    this.subject = subject;
    this.loans = loans;
    this.reports = reports;
  }

  /** Uses no browser: the computer is a {@link FakeActuator}, which shows one text field. */
  public static SuccessorExtension withDoubles() {
    return new SuccessorExtension();
  }

  /**
   * Uses Chromium in the container, whose image is the one that {@code SUCCESSOR_COMPUTER_IMAGE}
   * names, or else is found or built. A test fails if there is no engine or no image.
   *
   * <p>Every run has a new container. The next one starts while a test runs, and that of a test
   * which has passed is removed while the next runs. The suite fails unless all are seen to be
   * gone.
   */
  public static SuccessorExtension inContainer() {
    return on(new WarmContainers(/* skips= */ false));
  }

  /** Is like {@link #inContainer}, but skips a test, with the reason, where that would fail. */
  public static SuccessorExtension inContainerOrSkipping() {
    return on(new WarmContainers(/* skips= */ true));
  }

  /**
   * Uses any other computer, such as {@code LocalChrome}, which is asked for once for each test.
   */
  public static SuccessorExtension on(Supplier<Actuator> actuator) {
    return on(Computers.from(requireNonNull(actuator)));
  }

  private static SuccessorExtension on(Computers computers) {
    SuccessorExtension plain = withDoubles();
    return new SuccessorExtension(computers, plain.subject, plain.loans, plain.reports);
  }

  /** Returns this extension showing some HTML. */
  public SuccessorExtension withPage(String html) {
    return showing(new Subject.Page(requireNonNull(html)));
  }

  /** Returns this extension showing a folder of static files at {@link #APP_ORIGIN}. */
  public SuccessorExtension withApp(Path folder) {
    Site site = Site.folder(APP_ORIGIN, folder);
    return showing(new Subject.App(() -> site));
  }

  /**
   * Returns this extension showing the HTTP server on a loopback port at {@link #APP_ORIGIN}. The
   * port is asked for as each run starts, so it may be chosen after the extension is made.
   */
  public SuccessorExtension withApp(IntSupplier port) {
    requireNonNull(port);
    return showing(
        new Subject.App(
            () -> Site.server(APP_ORIGIN, URI.create("http://127.0.0.1:" + port.getAsInt()))));
  }

  /** Returns this extension with one more value that {@code {{secret:NAME}}} types into the app. */
  public SuccessorExtension withSecret(String name, String value) {
    Secret secret = Secret.of(name, APP_ORIGIN, value);
    return withOptions(options -> options.secret(secret));
  }

  /** Does the same for the current {@linkplain Secret#totp one-time code} of a seed. */
  public SuccessorExtension withTotp(String name, String seed) {
    Secret secret = Secret.totp(name, APP_ORIGIN, seed);
    return withOptions(options -> options.secret(secret));
  }

  /**
   * Returns this extension sending a {@linkplain Site#withHeader secret header} to the app's
   * server.
   */
  public SuccessorExtension withSiteHeader(String name, String value) {
    return new SuccessorExtension(
        computers, subject, loans.changingApp(site -> site.withHeader(name, value)), reports);
  }

  /** Returns this extension with one more file to upload, which is read as each run is set up. */
  public SuccessorExtension withFile(String name, Path file) {
    return withOptions(options -> options.file(LentFile.of(name, file)));
  }

  /** Returns this extension showing the app in a language, with its formats. */
  public SuccessorExtension withLocale(Locale locale) {
    return withOptions(options -> options.locale(locale));
  }

  /** Returns this extension showing the app in a time zone. */
  public SuccessorExtension withTimeZone(ZoneId zone) {
    return withOptions(options -> options.timeZone(zone));
  }

  /** Returns this extension keeping the app's downloads. */
  public SuccessorExtension withDownloads() {
    return withOptions(RunOptions.Builder::downloads);
  }

  /** Returns this extension adding to each run's options, as to load or save a signed-in state. */
  public SuccessorExtension withOptions(Consumer<RunOptions.Builder> options) {
    return new SuccessorExtension(computers, subject, loans.adding(options), reports);
  }

  /**
   * Returns this extension keeping failed tests' runs in a folder, not {@code
   * target/successor-reports}.
   */
  public SuccessorExtension withReportsIn(Path folder) {
    return new SuccessorExtension(computers, subject, loans, requireNonNull(folder));
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    Actuator computer = computers.actuator(context);
    List<Class<?>> wanted = List.of(context.getRequiredTestMethod().getParameterTypes());
    var host = new TestHost(computer, subject, loans, Workspace.in(reports, context), wanted);
    store(context).put(TestHost.class, host);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return INJECTED.contains(parameter.getParameter().getType())
        && context.getTestMethod().isPresent();
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestHost host = requireNonNull(store(context).get(TestHost.class, TestHost.class));
    return host.part(parameter.getParameter().getType());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    // There is no host if the test was failed or skipped for want of a computer.
    if (store(context).remove(TestHost.class) instanceof TestHost host) {
      host.end(context, computers.cleaner(context));
    }
  }

  private ExtensionContext.Store store(ExtensionContext context) {
    return context.getStore(ExtensionContext.Namespace.create(this, context.getUniqueId()));
  }

  private SuccessorExtension showing(Subject shown) {
    return new SuccessorExtension(computers, shown, loans, reports);
  }
}
