package dev.successor.macos.audit;

import dev.successor.api.JsonObject;
import dev.successor.internal.Text;
import dev.successor.macos.script.SkyCall;
import dev.successor.macos.script.SkyMethod;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a subtask's allowed and forbidden actions that can be checked against a call. Both
 * are lists of phrases; what a phrase means beyond its verbs and labels only steers the model.
 */
final class ActionLimits {
  private record Prohibition(String phrase, Set<SkyMethod> methods, List<String> label) {
    /**
     * Tells whether it bans a method, or the pressing of a control by another means than a click.
     */
    boolean bans(SkyMethod method, boolean presses) {
      return methods.contains(method)
          || (presses && !label.isEmpty() && methods.contains(SkyMethod.CLICK));
    }

    // A tree puts the role first and a person puts it last, so the order of words is ignored.
    boolean names(Words target) {
      return label.stream().map(Words::of).allMatch(target::has);
    }
  }

  private static final Pattern SEPARATOR =
      Pattern.compile("(?i)[,;/\\r\\n]|\\.(?:\\s|$)|\\b(?:and|or)\\b");
  private static final String CONTROL = "(?:button|link|menu item|menu|checkbox|icon)";
  private static final Pattern FILLER =
      Pattern.compile(
          " (do not|dont|never|no|the|a|an|any|anything|on|in|into|to|buttons|field|fields|text|"
              + CONTROL
              + ")(?= )");
  private static final Pattern NAMED_CONTROL =
      Pattern.compile(" (?:no |never )?the (.+?) " + CONTROL + " ");
  private static final Set<SkyMethod> CHANGES =
      EnumSet.range(SkyMethod.CLICK, SkyMethod.PERFORM_SECONDARY_ACTION);
  private static final Set<SkyMethod> PRESSING =
      Set.of(SkyMethod.PRESS_KEY, SkyMethod.TYPE_TEXT, SkyMethod.PERFORM_SECONDARY_ACTION);
  private static final Set<SkyMethod> WRITING =
      Set.of(SkyMethod.TYPE_TEXT, SkyMethod.PASTE, SkyMethod.SET_VALUE, SkyMethod.SELECT_TEXT);
  private static final Map<String, Set<SkyMethod>> VERBS =
      Map.ofEntries(
          Map.entry("read", Set.of()),
          Map.entry("look", Set.of()),
          Map.entry("observe", Set.of()),
          Map.entry("screenshot", Set.of()),
          Map.entry("click", Set.of(SkyMethod.CLICK)),
          Map.entry("tap", Set.of(SkyMethod.CLICK)),
          Map.entry("open", Set.of(SkyMethod.CLICK)),
          Map.entry("choose", Set.of(SkyMethod.CLICK)),
          Map.entry("select", Set.of(SkyMethod.CLICK, SkyMethod.SELECT_TEXT)),
          Map.entry("press", Set.of(SkyMethod.CLICK, SkyMethod.PRESS_KEY)),
          Map.entry("key", Set.of(SkyMethod.PRESS_KEY)),
          Map.entry("keyboard", Set.of(SkyMethod.PRESS_KEY, SkyMethod.TYPE_TEXT)),
          Map.entry("shortcut", Set.of(SkyMethod.PRESS_KEY)),
          Map.entry("scroll", Set.of(SkyMethod.SCROLL)),
          Map.entry("drag", Set.of(SkyMethod.DRAG)),
          Map.entry("paste", Set.of(SkyMethod.PASTE)),
          Map.entry("set value", Set.of(SkyMethod.SET_VALUE)),
          Map.entry("secondary action", Set.of(SkyMethod.PERFORM_SECONDARY_ACTION)),
          Map.entry("type", WRITING),
          Map.entry("write", WRITING),
          Map.entry("edit", WRITING),
          Map.entry("fill", WRITING));
  private static final Pattern VERB_AS_LABEL =
      Pattern.compile(
          "(?i)\\b(?:(?:click|tap)(?:p?ing)? (?:on )?(?:the )?(?:%1$s)|the (?:%1$s) %2$s)\\b"
              .formatted(String.join("|", VERBS.keySet()), CONTROL));

  private final ApprovalText allowed;
  private final Optional<Set<SkyMethod>> allowedMethods;
  private final List<Prohibition> prohibitions = new ArrayList<>();
  private final Set<String> forbiddenRisks = new TreeSet<>();

  ActionLimits(String allow, String forbid) {
    allowed = ApprovalText.of(VERB_AS_LABEL.matcher(allow).replaceAll("click"));
    List<String> verbs = VERBS.keySet().stream().filter(allowed::covers).toList();
    boolean namesVerbs = VERBS.keySet().stream().anyMatch(Words.of(allow)::mentions);
    allowedMethods = namesVerbs ? Optional.of(methodsOf(verbs)) : Optional.empty();
    SEPARATOR.splitAsStream(forbid).filter(phrase -> !phrase.isBlank()).forEach(this::forbid);
  }

  /** Returns which limit a state change breaks, if it breaks one. */
  Optional<String> objection(
      SkyCall call, Optional<AccessibilityTree.Element> element, List<Risk> risks) {
    if (allowedMethods.isPresent() && !allowedMethods.get().contains(call.method())) {
      return Optional.of("is not among the allowed actions");
    }
    String label = element.map(AccessibilityTree.Element::label).orElse("");
    boolean presses =
        PRESSING.contains(call.method())
            && element.filter(reached -> !reached.takesText()).isPresent();
    Words target = Words.of(label + " " + call.text("key") + " " + call.text("action"));
    return risks.stream()
        .map(Risk::word)
        .filter(forbiddenRisks::contains)
        .findFirst()
        .or(
            () ->
                prohibitions.stream()
                    .filter(rule -> rule.bans(call.method(), presses) && rule.names(target))
                    .map(Prohibition::phrase)
                    .findFirst())
        .map(phrase -> "is forbidden: " + Text.quote(phrase))
        .or(() -> mayReachAnything(element, risks) ? anyBannedTarget(call) : Optional.empty());
  }

  private static boolean mayReachAnything(
      Optional<AccessibilityTree.Element> element, List<Risk> risks) {
    return risks.stream()
        .map(Risk::word)
        .anyMatch(
            word ->
                word.equals(Risk.UNKNOWN_FOCUS) || (word.equals(Risk.RETURN) && element.isEmpty()));
  }

  private Optional<String> anyBannedTarget(SkyCall call) {
    return prohibitions.stream()
        .filter(rule -> rule.bans(call.method(), PRESSING.contains(call.method())))
        .findFirst()
        .map(
            rule ->
                "goes to an unknown focus, so it may do what is forbidden: "
                    + Text.quote(rule.phrase()));
  }

  /** Tells whether the allowed actions take in a way of aiming that leaves the target unknown. */
  boolean accepts(Risk risk) {
    return (risk.word().equals(Risk.COORDINATES) || risk.word().equals(Risk.SHORTCUT))
        && risk.isCoveredBy(allowed);
  }

  /** Says how the phrases were understood, so that nobody relies on more. */
  JsonObject toJson() {
    return JsonObject.builder()
        .put("allowed_changes", allowedMethods.orElse(null))
        .put("forbidden_risks", forbiddenRisks)
        .put(
            "forbidden_changes",
            prohibitions.stream()
                .map(
                    rule ->
                        JsonObject.builder()
                            .put("methods", rule.methods())
                            .put(
                                "label",
                                rule.label().isEmpty() ? null : String.join(" ", rule.label()))
                            .build())
                .toList())
        .build();
  }

  private void forbid(String phrase) {
    Words words = Words.of(phrase);
    List<String> risks = Risk.familiesOf(words).toList();
    forbiddenRisks.addAll(risks);
    if (risks.contains("submit")) {
      // In most forms and chats, Return is another way to do it.
      forbiddenRisks.add(Risk.RETURN);
    }
    List<String> rest = split(FILLER.matcher(words.joined()).replaceAll(""));
    Matcher control = NAMED_CONTROL.matcher(words.joined());
    boolean namesControl = control.matches();
    // Any phrase may be a label, as "Edit" and "No" are, so a doubtful one bans both readings.
    List<String> label = rest.isEmpty() && namesControl ? split(control.group(1)) : rest;
    if (!label.isEmpty()) {
      prohibit(phrase, CHANGES, label);
    }
    if (!namesControl) {
      forbidVerbs(
          phrase,
          VERBS.containsKey(String.join(" ", rest)) ? List.of(String.join(" ", rest)) : rest);
    }
  }

  private void forbidVerbs(String phrase, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      List<String> verbs = verbsOf(words.get(i));
      if (verbs.isEmpty()) {
        return;
      }
      Set<SkyMethod> methods = methodsOf(verbs);
      List<String> label = words.subList(i + 1, words.size());
      prohibit(phrase, methods, label);
      // What follows "click" is a label. What follows "press" may also be "keys".
      if (methods.contains(SkyMethod.CLICK)
          && (label.isEmpty()
              || !verbs.contains("press")
              || !methodsOf(verbsOf(label.get(0))).contains(SkyMethod.PRESS_KEY)
              || Words.of(phrase).mentions("button"))) {
        return;
      }
    }
  }

  private void prohibit(String phrase, Set<SkyMethod> methods, List<String> label) {
    boolean namesKey = label.size() > 1 && label.get(label.size() - 1).equals("key");
    prohibitions.add(
        new Prohibition(
            phrase.strip(), methods, namesKey ? label.subList(0, label.size() - 1) : label));
  }

  private static List<String> verbsOf(String word) {
    return VERBS.keySet().stream().filter(Words.of(word)::mentions).toList();
  }

  private static List<String> split(String words) {
    return words.isBlank() ? List.of() : List.of(words.strip().split(" ", -1));
  }

  private static Set<SkyMethod> methodsOf(List<String> verbs) {
    Set<SkyMethod> methods = EnumSet.noneOf(SkyMethod.class);
    verbs.forEach(verb -> methods.addAll(VERBS.getOrDefault(verb, Set.of())));
    return methods;
  }
}
