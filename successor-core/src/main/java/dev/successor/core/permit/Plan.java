package dev.successor.core.permit;

import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.api.Permit;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.core.controls.Questionnaire;
import dev.successor.core.handoff.Handoff;
import dev.successor.core.json.CanonicalJson;
import dev.successor.core.policy.ActionRules;
import dev.successor.core.result.ResultSchema;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Authority;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Decider;
import dev.successor.spi.Region;
import dev.successor.spi.SupplierIdentity;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A host's terms, checked against each other and reduced to a permit. Making one does no I/O. */
public final class Plan {
  /** Raised when sessions behave differently, so that an old approval does not cover the change. */
  private static final int BEHAVIOR_VERSION = 2;

  private static final SupplierIdentity HOST = SupplierIdentity.of("host", "none", "");
  private static final Set<String> HANDOFF_MODES = Set.of("responses", "vision-json");
  private static final Pattern HANDOFF_IMAGE =
      Pattern.compile("([a-zA-Z0-9./:_-]+@)?sha256:[0-9a-f]{64}");

  private final Terms terms;
  private final SupplierIdentity driver;
  private final ActuatorIdentity computer;
  private final Briefing briefing;
  private final JsonObject manifest;
  private final Commitment commitment;
  private final Permit permit;

  /** Checks the terms and computes their permit. */
  public Plan(Terms terms) {
    this.terms = terms;
    this.driver =
        terms
            .supplier()
            .map(ComputerSupplier::identity)
            .or(() -> terms.decider().map(Plan::consulting))
            .orElse(HOST);
    this.computer = terms.actuator().identity();
    this.briefing = brief(terms, computer);
    checkReach(terms, briefing);
    Require.that(
        terms.model().result().isEmpty() || terms.supplier().isPresent(),
        "a result schema is for a model's answer, and this run has no supplier");
    if (terms.handoff().isPresent()) {
      checkHandoff(terms, driver, computer);
    }
    this.manifest = manifestOf(terms, driver, computer, briefing);
    this.commitment =
        new Commitment(
            terms.task().toJson(),
            Commitment.providerOf(driver),
            computer.image(),
            Sha256.of(CanonicalJson.bytes(manifest)),
            contextOf(terms));
    this.permit = commitment.permit();
  }

  /** Returns what the host chose. */
  public Terms terms() {
    return terms;
  }

  /** Returns the task. */
  public Task task() {
    return terms.task();
  }

  /** Returns who drives the run. */
  public SupplierIdentity driver() {
    return driver;
  }

  /** Returns what the run drives. */
  public ActuatorIdentity computer() {
    return computer;
  }

  /** Returns what the model is told, which is also what its actions are judged by. */
  public Briefing briefing() {
    return briefing;
  }

  /** Returns all that shapes the run besides its task, provider and image. */
  public JsonObject manifest() {
    return manifest;
  }

  /** Returns what the permit is the digest of. */
  public Commitment commitment() {
    return commitment;
  }

  /** Returns the permit. */
  public Permit permit() {
    return permit;
  }

  // The session words a decider's questions, so its identity is not the whole story.
  private static SupplierIdentity consulting(Decider decider) {
    SupplierIdentity own = decider.identity();
    return own.withSettings(
        own.settings().toBuilder().put("questions_sha256", Questionnaire.digest()).build());
  }

  private static Briefing brief(Terms terms, ActuatorIdentity computer) {
    Set<Action.Type> types = ActionRules.typesOf(terms.policy(), terms.task().kind());
    boolean wantsControls = terms.supplier().filter(ComputerSupplier::wantsControls).isPresent();
    Require.that(
        !wantsControls || computer.actionTypes().contains(Action.Type.FILL),
        "the supplier wants controls, which this actuator cannot read");
    if (terms.policy() == ActionPolicy.STANDARD && (wantsControls || terms.supplier().isEmpty())) {
      types.addAll(List.of(Action.Type.FILL, Action.Type.SELECT));
    }
    types.retainAll(computer.actionTypes());
    Set<Action.Type> lent = terms.loans().actionTypes();
    Require.that(
        computer.actionTypes().containsAll(lent), "this actuator cannot upload or download files");
    types.addAll(lent);
    Map<String, Origin> placeholders = new TreeMap<>();
    terms.secrets().forEach(secret -> placeholders.put(secret.placeholder(), secret.origin()));
    Briefing briefing =
        Briefing.of(terms.task(), terms.policy(), types)
            .withOrigins(sortedSites(terms).stream().map(Site::origin).toList())
            .withPlaceholders(placeholders)
            .withFiles(terms.loans().files());
    return terms
        .model()
        .result()
        .map(ResultSchema::text)
        .map(briefing::withResultSchema)
        .orElse(briefing);
  }

  private static void checkReach(Terms terms, Briefing briefing) {
    Task task = terms.task();
    Require.that(
        task.kind() == Task.Kind.WEB || (terms.sites().isEmpty() && terms.secrets().isEmpty()),
        "sites and secrets are only for tasks of kind " + Task.Kind.WEB);
    Require.that(
        task.kind() == Task.Kind.WEB || terms.region().equals(Region.UNSET),
        "a locale and a time zone are only for tasks of kind " + Task.Kind.WEB);
    Require.that(
        task.kind() == Task.Kind.WEB || terms.loans().toJson().names().isEmpty(),
        "files, downloads and saved state are only for tasks of kind " + Task.Kind.WEB);
    Require.that(
        terms.policy() == ActionPolicy.STANDARD || terms.loans().actionTypes().isEmpty(),
        "files and downloads need the standard policy");
    task.startUrl()
        .ifPresent(
            url ->
                Require.that(
                    new ActionRules(briefing).canOpen(url),
                    "start_url "
                        + Text.quote(url)
                        + " is neither in allowed_urls nor on a site; lend its origin as a site"
                        + " (--site or --read-origin)"));
    for (Secret secret : terms.secrets()) {
      Require.that(
          briefing.origins().contains(secret.origin()),
          "secret " + secret.name() + " is for " + secret.origin() + ", which is not a site");
    }
  }

  private static void checkHandoff(
      Terms terms, SupplierIdentity driver, ActuatorIdentity computer) {
    Require.that(terms.policy() == ActionPolicy.STRICT, "a handoff always uses the strict policy");
    Require.that(
        terms.model().retries() == 0 && terms.model().result().isEmpty(),
        "a handoff is never retried, and has no result schema");
    Require.that(
        terms.attempt().isEmpty(),
        "a handoff has its own attemptId; export it again for another attempt");
    Require.that(
        HANDOFF_MODES.contains(driver.mode()),
        "a handoff needs the responses or vision-json provider, not " + driver.mode());
    Require.that(
        HANDOFF_IMAGE.matcher(computer.image()).matches(),
        "a handoff needs a container image, not " + computer.image());
  }

  private static JsonObject manifestOf(
      Terms terms, SupplierIdentity driver, ActuatorIdentity computer, Briefing briefing) {
    return JsonObject.builder()
        .putAll(terms.model().toJson())
        .put("behavior_version", BEHAVIOR_VERSION)
        .put("policy", terms.policy())
        .put("actions", briefing.actionTypes())
        .put("viewport", terms.task().viewport().toJson())
        .put("locale", terms.region().locale().map(Locale::toLanguageTag).orElse(null))
        .put("time_zone", terms.region().timeZone().map(ZoneId::getId).orElse(null))
        .put("isolation", computer.isolation())
        .put("actuator", part(computer.settings(), computer.isTestDouble()))
        .put("supplier", part(driver.settings(), driver.isTestDouble()))
        .put("authority", terms.authority().map(Authority::identity).orElse(null))
        .put("sites", sortedSites(terms).stream().map(Plan::describe).toList())
        .put(
            "secrets",
            terms.secrets().stream()
                .sorted(Comparator.comparing(Secret::name))
                .map(Plan::describe)
                .toList())
        .putAll(terms.loans().toJson())
        .build();
  }

  private static JsonObject describe(Secret secret) {
    JsonObject.Builder json = on(secret.origin()).put("name", secret.name());
    secret.exposeSeed().ifPresent(unused -> json.put("kind", "totp"));
    return json.build();
  }

  private static JsonObject describe(Site site) {
    JsonObject.Builder json = on(site.origin()).put("kind", site.kind());
    site.label().ifPresent(label -> json.put("label", label));
    if (!site.exposeHeaders().isEmpty()) {
      json.put("headers", site.exposeHeaders().keySet());
    }
    return json.build();
  }

  private static JsonObject part(JsonObject settings, boolean testDouble) {
    return JsonObject.builder().put("settings", settings).put("test_double", testDouble).build();
  }

  private static JsonObject.Builder on(Origin origin) {
    return JsonObject.builder().put("origin", origin.toString());
  }

  private static List<Site> sortedSites(Terms terms) {
    return terms.sites().stream()
        .sorted(Comparator.comparing(site -> site.origin().toString()))
        .toList();
  }

  private static Optional<String> contextOf(Terms terms) {
    Optional<String> derived =
        terms.handoff().map(Handoff::executionContext).or(() -> attemptContext(terms));
    Require.that(
        derived.isEmpty() || terms.executionContext().isEmpty(),
        "a run with an attempt or a handoff already has its execution context");
    return derived.or(terms::executionContext);
  }

  private static Optional<String> attemptContext(Terms terms) {
    return terms
        .attempt()
        .map(id -> JsonObject.builder().put("attempt", id).build())
        .map(attempt -> CanonicalJson.digest("computer-attempt", attempt));
  }
}
