package dev.successor.macos;

import dev.successor.Successor;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.macos.delegation.CapabilityCard;
import dev.successor.macos.delegation.DetectedHarness;
import dev.successor.macos.delegation.DetectionCache;
import dev.successor.macos.delegation.HarnessDetector;
import dev.successor.macos.delegation.HireRunner;
import dev.successor.macos.host.Machine;
import dev.successor.macos.run.Launches;
import dev.successor.macos.setup.DelegationSetting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tells an agent which computer-use harnesses this Mac has, and hires the one that it chooses.
 * Nothing is routed by task, and no feature is ever switched on for a hire. Thread-safe.
 *
 * <p>A harness works in the owner's real apps and accounts and spends the owner's plan. A hire is
 * journaled, stoppable and signed for as a {@link MacRunner} launch is. Codex is also checked,
 * gated and audited as in a subtask, in any app that its helper may use.
 *
 * <p>The audit cannot read Claude's work, nor that of Codex's Chrome integration. Such a hire is
 * unaudited: its result is the harness's own claim, and the authority, the receipt and {@link
 * MacResult#isAudited} all say so.
 */
public final class Delegation {
  /** What the host has established about whoever is asking. */
  public enum Grant {
    /** Anyone, such as a chat room. They see no card and cannot hire. */
    NONE,
    /** The operator, or a caller to whom the owner has lent the machine. */
    MACHINE
  }

  private final Successor successor;
  private final Machine machine;
  private final DetectionCache detected;
  private final DelegationSetting setting;

  Delegation(Successor successor, Machine machine) {
    this.successor = successor;
    this.machine = machine;
    detected = new DetectionCache(new HarnessDetector(machine)::probe, machine.clock());
    setting = DelegationSetting.in(successor.home());
  }

  /** Returns a delegation that records in a Successor's journal, having touched nothing yet. */
  public static Delegation of(Successor successor) {
    return new Delegation(successor, Machine.local(System.getenv()));
  }

  /** Returns one that finds harnesses through another environment, and gives them exactly that. */
  public Delegation withEnvironment(Map<String, String> environment) {
    return new Delegation(successor, Machine.local(environment));
  }

  /**
   * Returns the installed harnesses, from an answer up to five minutes old. Off macOS there are
   * none.
   */
  public List<Harness> harnesses() {
    return detected.recent().stream().map(Harness::new).toList();
  }

  /**
   * Asks the harnesses afresh, which takes up to eight seconds and calls no model.
   *
   * @return {@code {schemaVersion, detected, harnesses}}, where {@code detected} is false off macOS
   */
  public JsonObject probe() {
    return JsonObject.builder()
        .put("schemaVersion", 1)
        .put("detected", machine.isMac())
        .put("harnesses", detected.fresh().stream().map(DetectedHarness::toJson).toList())
        .build();
  }

  /** Tells whether the owner lets harnesses be offered and hired, as they do by default. */
  public boolean isEnabled() {
    return setting.isOn();
  }

  /** Sets the owner's switch for this home. A card that a session already holds stays as it is. */
  public void setEnabled(boolean enabled) {
    setting.set(enabled);
  }

  /**
   * Returns the Markdown that tells an agent what it can hire. There is none without the machine
   * grant, with the switch off, or when no harness is ready.
   */
  public Optional<String> card(Grant grant) {
    return grant == Grant.MACHINE && isEnabled()
        ? CapabilityCard.of(detected.recent())
        : Optional.empty();
  }

  /**
   * Hires a harness and waits for it. If it can drive the desktop and the person has used the
   * machine in the last five minutes, or that cannot be told, the Successor's authority must allow
   * a {@code SCREEN_TAKEOVER}. With no authority, the result then needs confirmation and nothing is
   * launched.
   *
   * <p>An audited hire stops and asks before a consequential step. Its result then has a
   * {@linkplain MacResult#runFolder folder}: pass the answer to {@link MacRunner#resume}, since
   * hiring again would repeat the work.
   *
   * @throws SuccessorException with {@code DENIED} without the grant, {@code HARNESS_UNAVAILABLE}
   *     if the switch is off or the harness cannot do this, or {@code CONFLICT} if another is
   *     driving
   */
  public MacResult hire(Grant grant, Hire hire) {
    if (grant != Grant.MACHINE) {
      throw new SuccessorException(
          ErrorCode.DENIED, "only a caller with the machine grant may hire");
    }
    setting.requireOn();
    return new MacResult(
        new HireRunner(new Launches(successor, machine)).hire(hire.request, detected::fresh));
  }
}
