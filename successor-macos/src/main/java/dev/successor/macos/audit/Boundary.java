package dev.successor.macos.audit;

import dev.successor.api.JsonObject;
import dev.successor.internal.Text;
import dev.successor.macos.script.Call;
import dev.successor.macos.script.Method;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The part of a subtask's allowed and forbidden actions that can be checked against a call. Both
 * are lists of phrases; what a phrase means beyond its verbs and labels only steers the model.
 */
final class Boundary {
  private record Prohibition(String phrase, Set<Method> methods, Words label) {
    boolean applies(Call call, Words target) {
      return methods.contains(call.method()) && (label.isEmpty() || target.has(label));
    }
  }

  private static final Pattern SEPARATOR =
      Pattern.compile("(?i)[,;\\r\\n]|\\.(?:\\s|$)|\\b(?:and|or)\\b");
  private static final Pattern FILLER =
      Pattern.compile(
          " (do not|dont|never|no|the|a|an|any|anything|on|in|into|to|button|buttons|field|fields|text)(?= )");
  private static final Set<Method> WRITING =
      Set.of(Method.TYPE_TEXT, Method.PASTE, Method.SET_VALUE, Method.SELECT_TEXT);
  private static final Map<String, Set<Method>> VERBS =
      Map.ofEntries(
          Map.entry("read", Set.of()),
          Map.entry("look", Set.of()),
          Map.entry("observe", Set.of()),
          Map.entry("screenshot", Set.of()),
          Map.entry("click", Set.of(Method.CLICK)),
          Map.entry("tap", Set.of(Method.CLICK)),
          Map.entry("open", Set.of(Method.CLICK)),
          Map.entry("choose", Set.of(Method.CLICK)),
          Map.entry("select", Set.of(Method.CLICK, Method.SELECT_TEXT)),
          Map.entry("press", Set.of(Method.CLICK, Method.PRESS_KEY)),
          Map.entry("key", Set.of(Method.PRESS_KEY)),
          Map.entry("keyboard", Set.of(Method.PRESS_KEY, Method.TYPE_TEXT)),
          Map.entry("shortcut", Set.of(Method.PRESS_KEY)),
          Map.entry("scroll", Set.of(Method.SCROLL)),
          Map.entry("drag", Set.of(Method.DRAG)),
          Map.entry("paste", Set.of(Method.PASTE)),
          Map.entry("set value", Set.of(Method.SET_VALUE)),
          Map.entry("secondary action", Set.of(Method.PERFORM_SECONDARY_ACTION)),
          Map.entry("type", WRITING),
          Map.entry("write", WRITING),
          Map.entry("edit", WRITING),
          Map.entry("fill", WRITING));

  private final Approval allowed;
  private final Optional<Set<Method>> allowedMethods;
  private final List<Prohibition> prohibitions = new ArrayList<>();
  private final Set<String> forbiddenRisks = new TreeSet<>();

  Boundary(String allow, String forbid) {
    allowed = Approval.of(allow);
    List<String> verbs = VERBS.keySet().stream().filter(allowed::covers).toList();
    boolean namesVerbs = VERBS.keySet().stream().anyMatch(Words.of(allow)::mentions);
    allowedMethods = namesVerbs ? Optional.of(methodsOf(verbs)) : Optional.empty();
    SEPARATOR.splitAsStream(forbid).filter(phrase -> !phrase.isBlank()).forEach(this::forbid);
  }

  /** Returns which limit a state change breaks, if it breaks one. */
  Optional<String> objection(Call call, String label, List<Risk> risks) {
    if (allowedMethods.isPresent() && !allowedMethods.get().contains(call.method())) {
      return Optional.of("is not among the allowed actions");
    }
    Words target = Words.of(label + " " + call.text("key") + " " + call.text("action"));
    return risks.stream()
        .map(Risk::word)
        .filter(forbiddenRisks::contains)
        .findFirst()
        .or(
            () ->
                prohibitions.stream()
                    .filter(rule -> rule.applies(call, target))
                    .map(Prohibition::phrase)
                    .findFirst())
        .map(phrase -> "is forbidden: " + Text.quote(phrase));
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
                            .put("label", rule.label().isEmpty() ? null : rule.label().toString())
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
    String rest = FILLER.matcher(words.joined()).replaceAll("").strip();
    if (!risks.isEmpty() || rest.isEmpty()) {
      return;
    }
    List<String> verbs = new ArrayList<>();
    List<String> label = new ArrayList<>();
    for (String word : VERBS.containsKey(rest) ? List.of(rest) : List.of(rest.split(" ", -1))) {
      List<String> meant = VERBS.keySet().stream().filter(Words.of(word)::mentions).toList();
      if (meant.isEmpty() || !label.isEmpty()) {
        label.add(word);
      } else {
        // Of "press keys", the last word is the narrower.
        verbs = meant;
      }
    }
    Set<Method> methods =
        verbs.isEmpty()
            ? EnumSet.range(Method.CLICK, Method.PERFORM_SECONDARY_ACTION)
            : methodsOf(verbs);
    prohibitions.add(new Prohibition(phrase.strip(), methods, Words.of(String.join(" ", label))));
  }

  private static Set<Method> methodsOf(List<String> verbs) {
    Set<Method> methods = EnumSet.noneOf(Method.class);
    verbs.forEach(verb -> methods.addAll(VERBS.getOrDefault(verb, Set.of())));
    return methods;
  }
}
