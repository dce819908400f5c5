package dev.successor.provider.anthropic;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.api.Viewport;
import dev.successor.core.provider.ActionSchema;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Briefing;
import java.util.List;
import java.util.Set;

/** The tools of one run: the computer, and a tool for each action that it cannot say. */
final class Tools {
  private static final Set<Action.Type> OWN_TOOLS =
      Set.of(
          Action.Type.BACK,
          Action.Type.FORWARD,
          Action.Type.NAVIGATE,
          Action.Type.READ_TEXT,
          Action.Type.UPLOAD,
          Action.Type.READ_DOWNLOAD);

  /** A held key or button would outlast its action, and a zoom is a picture that nobody records. */
  private static final List<String> WITHHELD =
      List.of("hold_key", "left_mouse_down", "left_mouse_up", "zoom");

  private final Briefing briefing;
  private final ComputerTool tool;
  private final List<Action.Type> own;

  Tools(Briefing briefing, ComputerTool tool) {
    this.tool = tool;
    this.briefing = briefing;
    own = briefing.actionTypes().stream().filter(OWN_TOOLS::contains).toList();
  }

  void declareIn(ArrayNode tools) {
    ObjectNode computer = tools.addObject().put("type", tool.type());
    if (isToolset()) {
      ObjectNode configs = computer.putObject("configs");
      WITHHELD.forEach(name -> configs.putObject(name).put("enabled", false));
      if (!briefing.actionTypes().contains(Action.Type.TRIPLE_CLICK)) {
        configs.putObject("triple_click").put("enabled", false);
      }
    } else {
      Viewport screen = briefing.task().viewport();
      computer
          .put("name", Protocol.COMPUTER)
          .put("display_width_px", screen.width())
          .put("display_height_px", screen.height());
    }
    for (Action.Type type : own) {
      ActionSchema schema = ActionSchema.of(type, briefing.policy(), /* fractional= */ false);
      tools
          .addObject()
          .put("name", ActionSchema.name(type))
          .put("description", schema.purpose())
          .set("input_schema", Wire.parse(schema.parameters()).orElseThrow());
    }
  }

  boolean offers(ToolCall call) {
    if (call.isEarlierTool()) {
      return !isToolset();
    }
    return call.toolset().isEmpty()
        ? own.stream().map(ActionSchema::name).anyMatch(call.name()::equals)
        : isToolset() && call.toolset().equals(Protocol.COMPUTER);
  }

  private boolean isToolset() {
    return tool == ComputerTool.COMPUTER_TOOLSET_20260801;
  }
}
