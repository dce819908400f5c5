package dev.successor.testkit;

import static java.util.Objects.requireNonNull;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Permit;
import dev.successor.api.Target;
import dev.successor.internal.Sha256;
import dev.successor.spi.Effect;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An effect to put to an authority in a test. It has a new ID, and belongs to no real run.
 * Immutable.
 */
public final class FakeEffect implements Effect {
  private static final String RUN_ID = new UUID(0, 0).toString();
  private static final Permit PERMIT = Permit.parse("0".repeat(64));

  private final String id = UUID.randomUUID().toString();
  private final Kind kind;
  private final @Nullable Action action;
  private final @Nullable Target target;
  private final @Nullable String method;
  private final @Nullable String url;

  private FakeEffect(
      Kind kind,
      @Nullable Action action,
      @Nullable Target target,
      @Nullable String method,
      @Nullable String url) {
    this.kind = requireNonNull(kind);
    this.action = action;
    this.target = target;
    this.method = method;
    this.url = url;
  }

  /** Returns an effect of a kind that has no details, such as a call to the model. */
  public static FakeEffect of(Kind kind) {
    return new FakeEffect(kind, null, null, null, null);
  }

  /** Returns a click on a button. */
  public static FakeEffect clickOn(String button) {
    return acting(Action.click(10, 10), Target.of(Target.Kind.CONTROL, "button", button, button));
  }

  /** Returns an action that reaches a target. */
  public static FakeEffect acting(Action action, Target target) {
    return new FakeEffect(Kind.ACTION, requireNonNull(action), requireNonNull(target), null, null);
  }

  /** Returns a write to a site. */
  public static FakeEffect writing(String method, String url) {
    return new FakeEffect(Kind.SITE_WRITE, null, null, requireNonNull(method), requireNonNull(url));
  }

  /** Returns the opening of a WebSocket at a ws or wss URL. */
  public static FakeEffect openingSocket(String url) {
    return new FakeEffect(Kind.SITE_SOCKET, null, null, "GET", requireNonNull(url));
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public String runId() {
    return RUN_ID;
  }

  @Override
  public Permit permit() {
    return PERMIT;
  }

  @Override
  public Optional<Action> action() {
    return Optional.ofNullable(action);
  }

  /** Returns a digest that is the same for equal actions, but not the one that a run would give. */
  @Override
  public Optional<String> contextDigest() {
    return action().map(it -> Sha256.of(it.toJson().toString()));
  }

  @Override
  public Optional<Target> target() {
    return Optional.ofNullable(target);
  }

  @Override
  public Optional<String> method() {
    return Optional.ofNullable(method);
  }

  @Override
  public Optional<String> url() {
    return Optional.ofNullable(url);
  }

  @Override
  public Optional<Observation> observation() {
    return Optional.empty();
  }
}
