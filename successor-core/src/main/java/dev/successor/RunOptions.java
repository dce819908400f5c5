package dev.successor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.successor.api.ActionPolicy;
import dev.successor.api.LentFile;
import dev.successor.api.Price;
import dev.successor.api.Progress;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.core.json.JsonFile;
import dev.successor.core.permit.ModelTerms;
import dev.successor.core.result.ResultSchema;
import dev.successor.internal.Dollars;
import dev.successor.internal.Require;
import dev.successor.spi.Actuator;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Decider;
import dev.successor.spi.Region;
import dev.successor.spi.RunListener;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** What a host chooses for one run. The permit binds all of it but the listeners. */
public final class RunOptions {
  private static final RunOptions DEFAULTS = builder().build();

  final Optional<ComputerSupplier> supplier;
  final Optional<Actuator> actuator;
  final Optional<Decider> decider;
  final boolean hostDriven;
  final Optional<ActionPolicy> policy;
  final Optional<String> attempt;
  final Optional<String> executionContext;
  final List<Site> sites;
  final List<Secret> secrets;
  final Region region;
  final List<LentFile> files;
  final boolean keepsDownloads;
  final Optional<Path> loadState;
  final Optional<Path> saveState;
  final Optional<Authority> authority;
  final ModelTerms model;
  final Consumer<Progress> listener;
  final List<RunListener> runListeners;

  private RunOptions(Builder builder) {
    supplier = builder.supplier;
    actuator = builder.actuator;
    decider = builder.decider;
    hostDriven = builder.hostDriven;
    policy = builder.policy;
    attempt = builder.attempt;
    executionContext = builder.executionContext;
    sites = List.copyOf(builder.sites);
    secrets = List.copyOf(builder.secrets);
    region = builder.region;
    files = List.copyOf(builder.files);
    keepsDownloads = builder.keepsDownloads;
    loadState = builder.loadState;
    saveState = builder.saveState;
    authority = builder.authority;
    model = new ModelTerms(builder.retries, builder.price, builder.maxCost, builder.result);
    listener = builder.listener;
    runListeners = List.copyOf(builder.runListeners);
  }

  /** Returns the options of a run with the default supplier and the standard policy. */
  public static RunOptions defaults() {
    return DEFAULTS;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects options. Not thread-safe. */
  public static final class Builder {
    private static final int MAX_RETRIES = 10;
    private static final int MAX_SITES = 64;
    private static final int MAX_SECRETS = 64;
    private static final int MAX_FILES = 256;

    private Optional<ComputerSupplier> supplier = Optional.empty();
    private Optional<Actuator> actuator = Optional.empty();
    private Optional<Decider> decider = Optional.empty();
    private boolean hostDriven;
    private Region region = Region.UNSET;
    private Optional<ActionPolicy> policy = Optional.empty();
    private Optional<String> attempt = Optional.empty();
    private Optional<String> executionContext = Optional.empty();
    private final List<Site> sites = new ArrayList<>();
    private final List<Secret> secrets = new ArrayList<>();
    private final List<LentFile> files = new ArrayList<>();
    private boolean keepsDownloads;
    private Optional<Path> loadState = Optional.empty();
    private Optional<Path> saveState = Optional.empty();
    private Consumer<Progress> listener = progress -> {};

    private final List<RunListener> runListeners = new ArrayList<>();
    private Optional<Authority> authority = Optional.empty();

    private int retries;
    private Optional<Price> price = Optional.empty();
    private Optional<BigDecimal> maxCost = Optional.empty();
    private Optional<ResultSchema> result = Optional.empty();

    private Builder() {}

    /** Has this model drive the run, in place of the {@link Successor}'s own. */
    public Builder supplier(ComputerSupplier supplier) {
      this.supplier = Optional.of(supplier);
      this.decider = Optional.empty();
      this.hostDriven = false;
      return this;
    }

    /** Runs on this computer, in place of the {@link Successor}'s own. */
    public Builder actuator(Actuator actuator) {
      this.actuator = Optional.of(actuator);
      return this;
    }

    /** Has the host drive the run through a {@link Session}, even though there is a supplier. */
    public Builder hostDriven() {
      this.supplier = Optional.empty();
      this.hostDriven = true;
      return this;
    }

    /** Has the host drive the run through a {@link Session}, which may consult this model. */
    public Builder decider(Decider decider) {
      this.decider = Optional.of(decider);
      return hostDriven();
    }

    /** Chooses which actions are accepted. The default is standard; a handoff is always strict. */
    public Builder policy(ActionPolicy policy) {
      this.policy = Optional.of(policy);
      return this;
    }

    /**
     * Names this try at the task, in up to 200 characters. A permit opens one run, so each further
     * run of the same task needs a name of its own.
     */
    public Builder attempt(String id) {
      this.attempt = Optional.of(Require.nonBlank("the attempt", id, 200));
      return this;
    }

    /**
     * Binds the run to a record of the host's own, such as an order or an assignment. The permit
     * and the receipt carry the digest as {@code execution_context}. It takes an attempt's place.
     *
     * @param sha256 the record's digest, as 64 lowercase hex digits
     */
    public Builder executionContext(String sha256) {
      this.executionContext = Optional.of(Require.sha256("the execution context", sha256));
      return this;
    }

    /** Lends an origin to a web task, of up to 64. */
    public Builder site(Site site) {
      Require.that(sites.size() < MAX_SITES, "a run may have at most 64 sites");
      Require.that(
          sites.stream().noneMatch(other -> other.origin().equals(site.origin())),
          "two sites have the origin " + site.origin());
      sites.add(site);
      return this;
    }

    /** Lets the driver of a web task type a secret on one of its sites, of up to 64. */
    public Builder secret(Secret secret) {
      Require.that(secrets.size() < MAX_SECRETS, "a run may have at most 64 secrets");
      Require.that(
          secrets.stream().noneMatch(other -> other.name().equals(secret.name())),
          "two secrets have the name " + secret.name());
      secrets.add(secret);
      return this;
    }

    /** Lets the driver of a web task upload a file, of up to 256, to any page that it can open. */
    public Builder file(LentFile file) {
      Require.that(files.size() < MAX_FILES, "a run may have at most 256 files");
      Require.that(
          files.stream().noneMatch(other -> other.name().equals(file.name())),
          "two files have the name " + file.name());
      files.add(file);
      return this;
    }

    /**
     * Keeps a web task's downloads in {@code downloads/} in its folder: up to 1,000 files, of 1 GB
     * each and 4 GB in all. By default they are refused.
     */
    public Builder downloads() {
      keepsDownloads = true;
      return this;
    }

    /**
     * Starts a web task with the cookies and local storage that a file in Playwright's layout has
     * for the run's sites. The file is read when the run is prepared, and the permit binds their
     * hash. If it is also the one to {@linkplain #saveState save}, it need not exist yet.
     */
    public Builder loadState(Path file) {
      loadState = Optional.of(file.toAbsolutePath().normalize());
      return this;
    }

    /**
     * Writes the sites' cookies and local storage to a file that only its owner can read, when a
     * web task completes, is closed or has spent its budget. A stop, the deadline or a failure
     * saves nothing. What the file holds for other sites stays.
     */
    public Builder saveState(Path file) {
      saveState = Optional.of(file.toAbsolutePath().normalize());
      return this;
    }

    /**
     * Sets the language that a web task's pages are asked for, and in which they format numbers and
     * dates. The default is {@code en-US}.
     */
    public Builder locale(Locale locale) {
      region = region.withLocale(locale);
      return this;
    }

    /**
     * Sets the time zone of a web task's pages, by its name and not as an offset. The default is
     * the browser's own, which in a container is UTC.
     */
    public Builder timeZone(ZoneId zone) {
      region = region.withTimeZone(zone);
      return this;
    }

    /**
     * Reports each step, in order, on the run's own thread. The run waits for the listener, which
     * may call {@link Successor#stop} but nothing that waits for the run. What it throws is logged.
     */
    public Builder listener(Consumer<Progress> listener) {
      this.listener = requireNonNull(listener);
      return this;
    }

    /** Adds a listener to this run's effects, after any that the {@link Successor} has. */
    public Builder addRunListener(RunListener listener) {
      runListeners.add(requireNonNull(listener));
      return this;
    }

    /**
     * Puts a veto in front of this run's effects. If the {@link Successor} has one too, that is
     * asked first, and {@linkplain Authority#allOf both must agree}.
     */
    public Builder authority(Authority authority) {
      this.authority = Optional.of(authority);
      return this;
    }

    /**
     * Tries a call to the model again after a temporary failure, such as a rate limit: up to 10
     * times a turn, and by default never. Each attempt is reserved and charged like any call. An
     * action or a write is never retried, and a handoff allows no retries.
     */
    public Builder retries(int retries) {
      this.retries = Require.inRange("retries", retries, 0, MAX_RETRIES);
      return this;
    }

    /**
     * Gives the model's price, so that the run has a {@linkplain dev.successor.api.Outcome#cost()
     * cost}.
     */
    public Builder price(Price price) {
      this.price = Optional.of(price);
      return this;
    }

    /**
     * Caps the cost in dollars, which needs a {@link #price}. A call is made only if the most that
     * it could cost still fits; otherwise the run ends with {@code BUDGET_SPENT}. That most rests
     * on the supplier's bound on tokens, so also set a limit with the provider.
     */
    public Builder maxCost(BigDecimal dollars) {
      this.maxCost = Optional.of(Dollars.require("the cap on cost", dollars));
      return this;
    }

    /**
     * Asks the model for a {@linkplain dev.successor.api.Outcome#result() result} that fits a JSON
     * Schema of up to 200,000 bytes, which refers to no other. An answer that does not fit is sent
     * back with the reason, and spends its turn.
     */
    public Builder resultSchema(String schema) {
      this.result = Optional.of(ResultSchema.of(schema.getBytes(UTF_8)));
      return this;
    }

    /** Is like {@link #resultSchema(String)} for a file, which is read now. */
    public Builder resultSchema(Path file) {
      this.result = Optional.of(JsonFile.withBytes(file, ResultSchema::of));
      return this;
    }

    /**
     * Asks the model for a result in the shape of a record. Only an {@code Optional} may be left
     * out. If the record's constructor throws, its message goes to the model and into the record of
     * the run.
     */
    public Builder resultType(Class<? extends Record> type) {
      this.result = Optional.of(ResultSchema.of(type));
      return this;
    }

    /** Returns the options. */
    public RunOptions build() {
      return new RunOptions(this);
    }
  }
}
