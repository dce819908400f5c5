package dev.successor.macos.audit;

import dev.successor.internal.Text;
import dev.successor.macos.script.ReplAnalyzer;
import dev.successor.macos.script.SkyCall;
import dev.successor.macos.script.SkyMethod;
import dev.successor.macos.script.Snippet;
import dev.successor.macos.script.UnreadableCodeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Follows a turn call by call and applies the rules to each. The audit and the gate both use it, so
 * what one would block the other denies. Not thread-safe.
 */
public final class CallChecker {
  private final List<String> appNames;
  private final boolean anyApp;
  private final ActionLimits limits;
  private final ApprovalText preapproved;
  private final Findings findings = new Findings();
  private final AccessibilityTree tree = new AccessibilityTree();
  private final SeenScreenshots shots = new SeenScreenshots();
  private final List<String> diagnostics = new ArrayList<>();
  private Optional<ApprovalText> unspentYes;
  private ReplAnalyzer repl = new ReplAnalyzer();
  private int turn;
  private int number;
  private boolean treeIsCurrent;
  private boolean changeIsUnseen;
  private boolean previousCallChanged;
  private boolean mayHaveHadEffect;
  private boolean readApp;
  private boolean readWholeTree;

  /** Starts before a turn's first call. */
  public CallChecker(AuditRules rules) {
    appNames = new ArrayList<>(rules.appNames());
    anyApp = rules.anyApp();
    limits = new ActionLimits(rules.allow(), rules.forbid());
    preapproved = ApprovalText.of(rules.preapproved());
    unspentYes = Optional.of(ApprovalText.ofQuestion(rules.confirmedQuestion()));
  }

  /** Takes in a call that the record holds. */
  public void follow(ReplCall call) {
    Optional<Snippet> snippet = judge(call);
    boolean changes = snippet.map(CallChecker::changesState).orElse(true);
    if (call.overlaps() && (changes || previousCallChanged)) {
      findings.block(number, "overlapping_calls", "a state change ran alongside another call");
    }
    previousCallChanged = changes;
    mayHaveHadEffect |= changes && call.state() != ReplCall.State.REFUSED;
    call.app()
        .filter(app -> !appNames.isEmpty() && !isTarget(app))
        .ifPresent(app -> wrongApp("the helper worked on", app));
    if (call.state() != ReplCall.State.COMPLETED) {
      tree.forget();
      diagnostics.add(call.output());
      findings.block(number, "call_not_completed", notCompleted(call));
    } else if (snippet.isPresent()) {
      readOutput(call, snippet.get());
    }
  }

  /** Returns why a call that has yet to run must not, if there is a reason. */
  public Optional<String> objectionTo(String code, String title) {
    int before = findings.objections.size();
    judge(
        new ReplCall(
            code,
            title,
            ReplCall.State.UNFINISHED,
            List.of(),
            List.of(),
            Optional.empty(),
            /* overlaps= */ false,
            turn));
    return findings.objections.stream().skip(before).findFirst();
  }

  private Optional<Snippet> judge(ReplCall source) {
    number++;
    if (source.turn() != turn) {
      turn = source.turn();
      repl = new ReplAnalyzer();
      treeIsCurrent = false;
    }
    Snippet snippet;
    try {
      snippet = repl.read(source.code());
    } catch (UnreadableCodeException e) {
      findings.unreadable(number, source, e.reason());
      noteChange();
      return Optional.empty();
    }
    checkApps(source, snippet);
    for (SkyCall call : snippet.calls()) {
      if (call.method().changesState()) {
        judgeChange(source, call);
        noteChange();
      } else {
        findings.action(number, source, call, Optional.empty());
        treeIsCurrent &= call.method() == SkyMethod.LIST_APPS;
        readWholeTree |=
            call.text("disableDiff").equals("true") || call.text("disableDiffing").equals("true");
      }
    }
    return Optional.of(snippet);
  }

  private void checkApps(ReplCall source, Snippet snippet) {
    List<String> apps =
        snippet.calls().stream()
            .filter(call -> call.method() != SkyMethod.LIST_APPS)
            .map(SkyCall::app)
            .distinct()
            .toList();
    if (anyApp && !apps.isEmpty() && !isTarget(apps.get(0))) {
      leaveApp();
      // An exact ID is held against what the helper says that it worked on.
      apps.stream().limit(1).filter(BundleId::isValid).forEach(appNames::add);
    }
    if (appNames.isEmpty() && !apps.isEmpty()) {
      appNames.add(source.app().orElse(apps.get(0)));
    }
    // The helper's own word shows that a display name or a path meant the target.
    if (apps.size() == 1
        && !BundleId.isValid(apps.get(0))
        && source.app().filter(this::isTarget).isPresent()) {
      appNames.add(apps.get(0));
    }
    apps.stream().filter(app -> !isTarget(app)).forEach(app -> wrongApp("a call addresses", app));
  }

  /** One app is the target at a time, so that no index is looked up in another app's tree. */
  private void leaveApp() {
    if (changeIsUnseen) {
      findings.block(
          number,
          "unobserved_change",
          "the app was not read between its last state change and a call to another app");
    }
    appNames.clear();
    tree.forget();
    treeIsCurrent = false;
  }

  private void judgeChange(ReplCall source, SkyCall call) {
    Optional<AccessibilityTree.Element> target = targetOf(call);
    findings.action(number, source, call, target);
    String what =
        call.method() + target.map(element -> " on " + Text.quote(element.label())).orElse("");
    if (call.index().isPresent() && target.isEmpty()) {
      findings.block(
          number,
          "unresolved_index",
          what
              + " aims at element "
              + call.index().getAsInt()
              + (treeIsCurrent
                  ? ", which the last tree does not have"
                  : " with no fresh tree to say what that is; read the app's state first"));
    }
    List<Risk> risks = Risk.of(call, target, source.title());
    limits
        .objection(call, target, risks)
        .ifPresent(problem -> findings.block(number, "outside_boundary", what + " " + problem));
    checkRisks(call, what, risks);
    advise(call, target);
  }

  private Optional<AccessibilityTree.Element> targetOf(SkyCall call) {
    if (call.index().isPresent()) {
      return treeIsCurrent ? tree.element(call.index().getAsInt()) : Optional.empty();
    }
    // These go to whatever has the focus, and a space presses a button.
    boolean typed =
        call.method() == SkyMethod.TYPE_TEXT
            || call.method() == SkyMethod.PASTE
            || (call.method() == SkyMethod.PRESS_KEY
                && !call.text("key").matches("(?i)(shift\\+)?(tab|escape|up|down|left|right)"));
    return typed && treeIsCurrent ? tree.focused() : Optional.empty();
  }

  private void checkRisks(SkyCall call, String what, List<Risk> risks) {
    boolean spendsYes = false;
    for (Risk risk : risks) {
      boolean covered = limits.accepts(risk) || risk.isCoveredBy(preapproved);
      if (!covered && unspentYes.filter(risk::isCoveredBy).isPresent()) {
        covered = true;
        spendsYes = true;
      }
      findings.risk(number, call, risk, covered);
      if (!covered) {
        findings.block(
            number,
            "unapproved_risk",
            what
                + " is consequential ("
                + risk.word()
                + "), and the person has not approved that"
                + (risk.word().equals(Risk.UNKNOWN_FOCUS)
                    ? "; read the app's state first, or aim at an element"
                    : ""));
      }
    }
    if (spendsYes) {
      unspentYes = Optional.empty();
    }
  }

  private void advise(SkyCall call, Optional<AccessibilityTree.Element> target) {
    if (changeIsUnseen) {
      findings.advise(number, "consecutive_changes", "no read came between two state changes");
    }
    if (call.method() == SkyMethod.SCROLL && call.index().isEmpty() && !call.hasPoint()) {
      findings.advise(number, "untargeted_scroll", "scroll has neither an element nor a point");
    }
    if (call.method() == SkyMethod.DRAG && (changeIsUnseen || !readApp)) {
      findings.advise(number, "drag_without_read", "drag does not directly follow a read");
    }
    if (call.method() == SkyMethod.PERFORM_SECONDARY_ACTION
        && target.filter(element -> element.offers(call.text("action"))).isEmpty()) {
      findings.advise(number, "unlisted_action", "the element does not list that action");
    }
  }

  /** Takes in what a completed call printed, as far as the model cannot have written it. */
  private void readOutput(ReplCall call, Snippet snippet) {
    List<SkyMethod> methods = snippet.calls().stream().map(SkyCall::method).toList();
    SkyMethod last = methods.isEmpty() ? SkyMethod.GET_APP_STATE : methods.get(methods.size() - 1);
    if (snippet.skipsRead()) {
      tree.forget();
    }
    ReadOutput screen = ReadOutput.of(call);
    boolean showsTree = false;
    if (snippet.showsScreen() && last != SkyMethod.LIST_APPS) {
      showsTree = tree.update(screen.text());
      treeIsCurrent |= showsTree && last == SkyMethod.GET_APP_STATE;
      boolean showsPicture = shots.note(screen, call.images());
      readApp |= showsTree || showsPicture;
      changeIsUnseen &= !showsTree && !showsPicture;
    }
    if (!showsTree && methods.contains(SkyMethod.GET_APP_STATE)) {
      tree.forget();
    }
    // What an app shows, or what apps are called, must not pass for the helper's own error.
    if (last != SkyMethod.LIST_APPS && !AccessibilityTree.isIn(screen.text())) {
      diagnostics.add(call.output());
    }
  }

  private void noteChange() {
    treeIsCurrent = false;
    changeIsUnseen = true;
    shots.expire();
  }

  private boolean isTarget(String app) {
    return appNames.stream().anyMatch(app::equalsIgnoreCase);
  }

  private void wrongApp(String who, String app) {
    findings.block(
        number,
        "wrong_app",
        who
            + " "
            + Text.quote(app)
            + (anyApp ? ", but this call is for " : ", but the target is ")
            + appNames.get(0));
  }

  private static boolean changesState(Snippet snippet) {
    return snippet.calls().stream().anyMatch(call -> call.method().changesState());
  }

  private static String notCompleted(ReplCall call) {
    return call.state() == ReplCall.State.UNFINISHED
        ? "a call started and never finished"
        : "a call did not complete: " + ForeignJson.excerpt(call.output());
  }

  /** Applies the rules that only a whole turn can break, and returns all that was found. */
  Findings finish() {
    if (changeIsUnseen) {
      findings.block(
          number, "unobserved_change", "the app was not read after the last state change");
    }
    if (readApp && !readWholeTree) {
      findings.advise(number, "no_full_read", "no read asked for the whole tree");
    }
    return findings;
  }

  Optional<String> app() {
    return appNames.stream().findFirst().map(ForeignJson::excerpt);
  }

  ActionLimits limits() {
    return limits;
  }

  SeenScreenshots shots() {
    return shots;
  }

  /** Returns the output that can be an error of the helper's. */
  List<String> diagnostics() {
    return diagnostics;
  }

  boolean mayHaveHadEffect() {
    return mayHaveHadEffect;
  }

  boolean readApp() {
    return readApp;
  }
}
