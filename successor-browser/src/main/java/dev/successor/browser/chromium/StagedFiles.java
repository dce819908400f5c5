package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.LentFile;
import dev.successor.browser.network.MediaTypes;
import dev.successor.internal.Sha256;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Lent files, built in a document's isolated world from parts that went over the pipe. The page has
 * no way to them until they are chosen or dropped. It is valid until {@link Locator#release}.
 */
record StagedFiles(Tab tab, World world, String object) {
  private static final int PART_BYTES = 1 << 20;

  /** Why files could not be built, in words for the driver. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    Failure(String reason) {
      super(reason, null, false, false);
    }
  }

  /** Sends files, and fails unless what was sent is what was lent. */
  static StagedFiles in(Tab tab, World world, List<LentFile> files)
      throws Failure, InterruptedException {
    var staged =
        new StagedFiles(
            tab, world, create(tab, world, Scripts.UPLOAD).orElseThrow(StagedFiles::pageGone));
    for (LentFile file : files) {
      staged.add(file);
    }
    return staged;
  }

  /** Chooses the files in an input, and returns the script's word for what came of it. */
  String chooseIn(int node) throws InterruptedException {
    Optional<String> input =
        tab.ask("DOM.resolveNode", world.resolving(node, Locator.HANDLES))
            .map(found -> found.at("/object/objectId").textValue());
    if (input.isEmpty()) {
      return "";
    }
    // A dialog that interrupts the call was opened by the page's answer to the files.
    return call(object, "choose", List.of(Map.of("objectId", input.get())))
        .map(JsonNode::asText)
        .orElse(tab.isOutOfReach() || tab.isNavigating() ? "chosen" : "");
  }

  /** Drags the files over an element. */
  void enter(Element zone) throws InterruptedException {
    drag("dragenter", zone);
  }

  /** Drops the files on an element, and tells whether the page took them. */
  boolean dropOn(Element zone, Settler settler) throws InterruptedException {
    if (!drag("dragover", zone)) {
      drag("dragleave", zone);
      return false;
    }
    Optional<World> page =
        tab.pageWorlds().stream().filter(each -> each.frame().equals(world.frame())).findFirst();
    Optional<String> watch =
        page.isEmpty() ? Optional.empty() : create(tab, page.get(), Scripts.DROP_WATCH);
    boolean accepted = drag("drop", zone);
    if (watch.isEmpty()) {
      return accepted;
    }
    // A page may open an entry or a handle some time after the drop has given it one.
    if (!call(watch.get(), "wasTaken", List.of()).map(JsonNode::asBoolean).orElse(true)) {
      settler.pause();
    }
    return call(watch.get(), "end", List.of()).map(JsonNode::asBoolean).orElse(true);
  }

  private boolean drag(String type, Element zone) throws InterruptedException {
    return call(object, "drag", List.of(Map.of("value", type), Map.of("objectId", zone.object())))
        .map(JsonNode::asBoolean)
        .orElse(false);
  }

  private void add(LentFile file) throws Failure, InterruptedException {
    var changed = new Failure("the file " + file.name() + " has changed since it was lent");
    // A pipe in its place could keep its reader waiting for ever.
    if (!Files.isRegularFile(file.path())) {
      throw changed;
    }
    MessageDigest hash = Sha256.start();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file.path()), hash)) {
      for (long sent = 0; sent <= file.size(); sent += PART_BYTES) {
        var part = new ByteArrayInputStream(in.readNBytes(PART_BYTES));
        build("add", List.of(Map.of("value", part)));
      }
    } catch (IOException e) {
      throw new Failure("the file " + file.name() + " can no longer be read");
    }
    if (!HexFormat.of().formatHex(hash.digest()).equals(file.sha256())) {
      throw changed;
    }
    String type = MediaTypes.ofUpload(file.fileName());
    build("end", List.of(Map.of("value", file.fileName()), Map.of("value", type)));
  }

  private void build(String method, List<Map<String, ?>> arguments)
      throws Failure, InterruptedException {
    if (call(object, method, arguments).isEmpty()) {
      throw pageGone();
    }
  }

  private Optional<JsonNode> call(String on, String method, List<Map<String, ?>> arguments)
      throws InterruptedException {
    return tab.ask(
            "Runtime.callFunctionOn",
            Map.of(
                "objectId",
                on,
                "functionDeclaration",
                "function (...all) { return this." + method + "(...all) }",
                "arguments",
                arguments,
                "returnByValue",
                true))
        .filter(answer -> !answer.has("exceptionDetails"))
        .map(answer -> answer.at("/result/value"));
  }

  private static Optional<String> create(Tab tab, World world, String script)
      throws InterruptedException {
    return tab.ask(
            "Runtime.evaluate",
            Map.of(
                "expression",
                script,
                "uniqueContextId",
                world.uniqueId(),
                "objectGroup",
                Locator.HANDLES))
        .filter(answer -> !answer.has("exceptionDetails"))
        .map(answer -> answer.at("/result/objectId").textValue());
  }

  private static Failure pageGone() {
    return new Failure("the page changed before the files reached it");
  }
}
