package dev.successor.provider.gemini;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.ActionPolicy;
import dev.successor.core.provider.ActionSchema;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Briefing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The functions of one run: the computer-use tool's, and ours for what those cannot say. */
final class Functions {
  static final String READ_TEXT = "read_text";
  static final String READ_DOWNLOAD = "read_download";
  static final String UPLOAD = "upload";
  static final String CLICK_WITH_KEYS = "click_with_keys";

  /** The models that have the first set of functions. Calls are read by name, whichever it is. */
  private static final Pattern LEGACY_MODEL = Pattern.compile("gemini-(2\\.|3-|3\\.1-)");

  private static final Set<String> PREDEFINED =
      Set.of(
          ("click double_click triple_click middle_click right_click move mouse_down mouse_up type"
                  + " press_key key_down key_up hotkey scroll drag_and_drop wait navigate"
                  + " take_screenshot go_back go_forward click_at hover_at type_text_at key_combination"
                  + " scroll_document scroll_at wait_5_seconds open_web_browser search")
              .split(" "));

  private static final List<Action.Type> OWN =
      List.of(Action.Type.READ_TEXT, Action.Type.UPLOAD, Action.Type.READ_DOWNLOAD);

  private final Briefing briefing;
  private final boolean legacy;

  Functions(Briefing briefing, String model) {
    this.briefing = briefing;
    this.legacy = LEGACY_MODEL.matcher(model).find();
  }

  static boolean isPredefined(String name) {
    return PREDEFINED.contains(name);
  }

  boolean offers(String name) {
    return isPredefined(name)
        || OWN.stream().filter(this::accepts).map(ActionSchema::name).anyMatch(name::equals)
        || (name.equals(CLICK_WITH_KEYS) && briefing.policy() != ActionPolicy.STRICT);
  }

  void declareIn(ArrayNode tools) {
    ObjectNode computer =
        tools.addObject().putObject("computerUse").put("environment", "ENVIRONMENT_BROWSER");
    excluded().forEach(computer.putArray("excludedPredefinedFunctions")::add);
    ArrayNode own = tools.arrayNode();
    if (offers(CLICK_WITH_KEYS)) {
      own.add(
          function(CLICK_WITH_KEYS, Action.Type.CLICK).put("description", Prompts.CLICK_WITH_KEYS));
    }
    OWN.stream()
        .filter(this::accepts)
        .forEach(type -> own.add(function(ActionSchema.name(type), type)));
    if (!own.isEmpty()) {
      tools.addObject().set("functionDeclarations", own);
    }
  }

  /** A held key or button would outlast its action, and there is no search engine to open. */
  private List<String> excluded() {
    List<String> names =
        new ArrayList<>(
            legacy ? List.of("search") : List.of("mouse_down", "mouse_up", "key_down", "key_up"));
    if (!legacy && !accepts(Action.Type.TRIPLE_CLICK)) {
      names.add("triple_click");
    }
    if (!accepts(Action.Type.NAVIGATE)) {
      names.add("navigate");
    }
    if (!accepts(Action.Type.BACK)) {
      names.addAll(List.of("go_back", "go_forward"));
    }
    return names;
  }

  private ObjectNode function(String name, Action.Type type) {
    ActionSchema schema = ActionSchema.of(type, briefing.policy(), /* fractional= */ false);
    return Wire.object()
        .put("name", name)
        .put("description", schema.purpose())
        .set("parametersJsonSchema", Wire.read(schema.parameters()));
  }

  private boolean accepts(Action.Type type) {
    return briefing.actionTypes().contains(type);
  }
}
