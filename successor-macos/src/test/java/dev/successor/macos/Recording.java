package dev.successor.macos;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Writes a stream of Codex events, of our own invention, one call at a time. */
public final class Recording {
  public static final String APP = "com.example.mail";
  public static final String SESSION = "01900000-0000-7000-8000-000000000001";
  public static final String SHOT = "/shots/Mail Window.png";
  public static final String READ =
      "nodeRepl.write(JSON.stringify(await sky.get_app_state({app: '"
          + APP
          + "', disableDiff: true})));";
  public static final String TREE =
      """
      0 standard window Drafts
      \t1 button Next
      \t2 button Send
      \t3 text area (settable) Body, Value: Please send the figures
      \t4 row Q3 numbers, Secondary Actions: Expand, Delete
      \t5 button Description: Move to Trash
      \t6 button ID: submitButton
      \t7 button
      \t\t8 text Value: Pay now
      """;

  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<String> lines = new ArrayList<>();
  private final ObjectNode reply = JSON.createObjectNode();
  private String server = "node_repl";
  private String shot = SHOT;
  private String title = "Step";
  private int items;

  public Recording() {
    line("{\"type\":\"thread.started\",\"thread_id\":\"" + SESSION + "\"}");
    line("{\"type\":\"turn.started\"}");
    Stream.of("summary", "question", "reason").forEach(name -> reply.put(name, ""));
    reply.put("status", "done").put("confirmation_reason", "none");
    reply.put("observed_before", "a draft").put("observed_after", "the draft");
    reply.putArray("actions_taken");
    naming(SHOT);
  }

  /** Returns a call on the target, with some arguments besides the app. */
  public static String sky(String method, String arguments) {
    return "await sky." + method + "({app: '" + APP + "', " + arguments + "});";
  }

  /** Returns a picture with or without anything on it. */
  public static byte[] picture(String format, int side, boolean blank) {
    var image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < side && !blank; i++) {
      image.setRGB(i, i, 0xFFFFFF);
    }
    var bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, format, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public Recording line(String line) {
    lines.add(line);
    return this;
  }

  public Recording onServer(String server) {
    this.server = server;
    return this;
  }

  public Recording titled(String title) {
    this.title = title;
    return this;
  }

  /** Has later reads produce another screenshot. */
  public Recording shooting(String path) {
    shot = path;
    return this;
  }

  public Recording read() {
    return read(TREE);
  }

  public Recording read(String tree) {
    ObjectNode state = JSON.createObjectNode().put("app", APP).put("text", tree);
    state.putObject("screenshot").put("url", "file://" + shot.replace(" ", "%20"));
    return call(READ, state.toString());
  }

  public Recording click(int index) {
    return change("click", "element_index: " + index);
  }

  public Recording change(String method, String arguments) {
    return call(sky(method, arguments), "");
  }

  public Recording call(String code, String output) {
    return call(code, output, item -> {});
  }

  /** Adds a call, and lets the caller alter its completed item. */
  public Recording call(String code, String output, Consumer<ObjectNode> alteration) {
    ObjectNode item = start(code).put("status", "completed");
    item.putObject("result")
        .putArray("content")
        .addObject()
        .put("type", "text")
        .put("text", output);
    alteration.accept(item);
    return event("item.completed", item);
  }

  public Recording failing(String code, String error) {
    return call(code, error, item -> item.put("status", "failed"));
  }

  public Recording unfinished(String code) {
    start(code);
    return this;
  }

  public Recording saying(String field, String value) {
    reply.put(field, value);
    return this;
  }

  public Recording asking(String question) {
    return saying("status", "needs_confirmation").saying("question", question);
  }

  public Recording naming(String... evidence) {
    Stream.of(evidence).forEach(reply.putArray("evidence")::add);
    return this;
  }

  public String reply() {
    return reply.toString();
  }

  /** Returns the events so far, with no end. */
  public String cutShort() {
    return String.join("\n", lines) + "\n";
  }

  /** Returns the events, the reply and the turn's end. */
  public String whole() {
    ObjectNode message = JSON.createObjectNode().put("type", "item.completed");
    message.putObject("item").put("id", "last").put("type", "agent_message").put("text", reply());
    return cutShort()
        + message
        + "\n{\"type\":\"turn.completed\",\"usage\":{\"input_tokens\":9,\"output_tokens\":3}}\n";
  }

  private ObjectNode start(String code) {
    ObjectNode item =
        JSON.createObjectNode().put("id", "item_" + items++).put("type", "mcp_tool_call");
    item.put("server", server).put("tool", "js").put("status", "in_progress");
    item.putObject("arguments").put("code", code).put("title", title);
    event("item.started", item);
    return item;
  }

  private Recording event(String type, ObjectNode item) {
    return line(JSON.createObjectNode().put("type", type).set("item", item).toString());
  }
}
