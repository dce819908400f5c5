package dev.successor.kubernetes;

import dev.successor.api.JsonObject;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a host adds to a pod so that its cluster knows where to put it, checked as it is added. */
record Placement(
    JsonObject labels,
    JsonObject nodeSelector,
    List<JsonObject> tolerations,
    List<JsonObject> pullSecrets) {
  private static final int MAX_OF_EACH = 100;
  private static final Pattern TAINT = Pattern.compile("([^=:]*)(?:=([^:]*))?(?::(.*))?");
  private static final String[] EFFECTS = {"NoSchedule", "PreferNoSchedule", "NoExecute"};

  static final Placement ANYWHERE =
      new Placement(
          JsonObject.builder().put("app.kubernetes.io/managed-by", "successor").build(),
          JsonObject.builder().put("kubernetes.io/os", "linux").build(),
          List.of(),
          List.of());

  Placement withLabel(String key, String value) {
    return new Placement(
        plus("label", labels, ANYWHERE.labels, key, value), nodeSelector, tolerations, pullSecrets);
  }

  Placement withNodeSelector(String key, String value) {
    JsonObject selector = plus("node selector", nodeSelector, ANYWHERE.nodeSelector, key, value);
    return new Placement(labels, selector, tolerations, pullSecrets);
  }

  Placement withToleration(String taint) {
    Matcher parts = TAINT.matcher(taint);
    Require.that(
        parts.matches(), "a toleration must be KEY[=VALUE][:EFFECT], but is " + Text.quote(taint));
    JsonObject.Builder toleration =
        JsonObject.builder().put("key", Names.key("a toleration's key", parts.group(1)));
    if (parts.group(2) == null) {
      toleration.put("operator", "Exists");
    } else {
      toleration.put("value", Names.value("a toleration's value", parts.group(2)));
    }
    if (parts.group(3) != null) {
      toleration.put(
          "effect", Require.oneOf("a toleration's effect", parts.group(3), EFFECTS, name -> name));
    }
    return new Placement(
        labels, nodeSelector, plus("tolerations", tolerations, toleration.build()), pullSecrets);
  }

  Placement withPullSecret(String name) {
    JsonObject secret =
        JsonObject.builder().put("name", Names.object("a pull secret", name)).build();
    return new Placement(
        labels, nodeSelector, tolerations, plus("pull secrets", pullSecrets, secret));
  }

  private static JsonObject plus(
      String what, JsonObject entries, JsonObject fixed, String key, String value) {
    Names.key("a " + what + "'s key", key);
    Names.value("a " + what + "'s value", value);
    Require.that(
        !fixed.has(key) || value.equals(fixed.value(key)),
        "the " + what + " " + key + " is always " + fixed.value(key));
    JsonObject more = entries.toBuilder().put(key, value).build();
    requireRoom(what + "s", more.names().size());
    return more;
  }

  private static List<JsonObject> plus(String what, List<JsonObject> list, JsonObject element) {
    List<JsonObject> more = Stream.concat(list.stream(), Stream.of(element)).distinct().toList();
    requireRoom(what, more.size());
    return more;
  }

  private static void requireRoom(String what, int count) {
    Require.that(count <= MAX_OF_EACH, "a pod takes at most " + MAX_OF_EACH + " " + what);
  }
}
