package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.Activity;
import dev.successor.core.record.Intent;
import dev.successor.core.record.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Writes a run as scenes, while its events are read. A scene is one picture, with all that happened
 * until the screen changed and a mark for each action that was aimed at it.
 */
final class Timeline implements Consumer<Passage> {
  private static final int MAX_WITHOUT_INDEX = 8;
  private static final int MAX_INDEX = 40;
  private static final int MAX_MARKS = 30;

  private final Html html;
  private final Screens screens;
  private final List<Passage> steps;
  private final Map<Integer, List<Passage>> marksByScene = new HashMap<>();
  private final Map<Integer, String> anchorByPicture = new HashMap<>();
  private int screenshot = -1;

  Timeline(Html html, Survey survey, Screens screens) {
    this.html = html;
    this.screens = screens;
    this.steps = survey.steps();
    int scene = 0;
    int shown = 0;
    for (Passage step : steps) {
      if (placeOf(step).isPresent()) {
        marksByScene.computeIfAbsent(scene, unused -> new ArrayList<>()).add(step);
      }
      if (step.effect().orElseThrow().result(Result.Observed.class).isPresent()) {
        shown++;
        scene = startsScene(shown) ? shown : scene;
      }
    }
  }

  /** Shows the last screen, or links to it where the timeline has it with marks. */
  void lastScreen(int last) {
    Optional<Integer> marked =
        marksByScene.keySet().stream()
            .filter(scene -> screens.original(scene) == screens.original(last))
            .max(Integer::compare);
    if (marked.isPresent()) {
      html.open("p").element("a", "See the last screen", "href", "#scene-" + marked.get()).close();
    } else {
      figure(last, "last", "The last screen", List.of());
    }
  }

  void write(RunFolder folder, Activity activity) {
    html.open("section", "id", "timeline").element("h2", "Timeline");
    if (screens.linked() > 0) {
      String note = " did not fit in this page, and show only while it is in the run's folder.";
      html.element("p", Words.count(screens.linked(), "early screenshot") + note, "class", "aside");
    }
    if (steps.size() > MAX_WITHOUT_INDEX) {
      index();
    }
    openScene(0, "The first screen");
    folder.replay(new Narrator(activity, new Requests(activity), this));
    html.close().close().close();
  }

  private void index() {
    int stride = (steps.size() + MAX_INDEX - 1) / MAX_INDEX;
    html.open("nav", "class", "panel index", "aria-label", "Index of steps")
        .open("ul", "class", "placed");
    for (int i = 0; i < steps.size(); i += stride) {
      steps.get(i).link(html.open("li")).text(" ").open("div");
      ActionWords.of(steps.get(i).action().orElseThrow()).writeTo(html).close().close();
    }
    html.close().close();
  }

  @Override
  public void accept(Passage passage) {
    if (passage.action().isPresent() || !passage.remarks().isEmpty()) {
      String kind = passage.action().isPresent() ? "step" : "line";
      html.constant("\n").open("li", "class", kind, "id", passage.entry().anchor());
      html.element(
          "span", passage.entry().sinceStart().map(Words::seconds).orElse(""), "class", "when");
      html.open("div");
      passage.action().ifPresent(action -> heading(passage, action));
      passage.remarks().forEach(this::remark);
      html.close().close();
    }
    if (passage.entry().isView() && startsScene(++screenshot)) {
      html.close().close();
      openScene(screenshot, "After step " + passage.step());
    }
  }

  private void heading(Passage step, Intent.Act action) {
    html.open("h3").element("span", Integer.toString(step.step()), "class", "number").text(" ");
    ActionWords.of(action).writeTo(html).text(" ");
    switch (step.effect().orElseThrow().status()) {
      case NOT_RUN -> html.element("span", "Not sent", "class", "badge caution");
      case UNKNOWN -> html.element("span", "Outcome unknown", "class", "badge alarm");
      case DONE -> {}
    }
    html.close();
  }

  private void remark(Remark remark) {
    if (remark.details().isEmpty()) {
      html.open("p", "class", remark.concern().tone);
      html.text(remark.concern() == Concern.REFUSED ? "Refused or failed: " : "");
      remark.words().writeTo(html).close();
    } else {
      html.openFold(remark.words()).open("ul");
      remark.details().forEach(detail -> detail.writeTo(html.open("li")).close());
      html.close().close().close();
    }
  }

  private boolean startsScene(int number) {
    return number > 0 && screens.original(number) != screens.original(number - 1);
  }

  private void openScene(int number, String caption) {
    List<Passage> marks = marksByScene.getOrDefault(number, List.of());
    String earlier = anchorByPicture.get(screens.original(number));
    html.constant("\n").open("div", "class", "panel scene");
    if (earlier != null && marks.isEmpty()) {
      String which = earlier.equals("last") ? "the last screen" : "an earlier screen";
      html.open("p", "class", "aside").text(caption + ": the same picture as ");
      html.element("a", which, "href", "#" + earlier).close();
    } else if (screens.has(number)) {
      figure(number, "scene-" + number, caption, marks);
    }
    html.open("ol");
  }

  private void figure(int number, String anchor, String caption, List<Passage> marks) {
    anchorByPicture.putIfAbsent(screens.original(number), anchor);
    String label = caption + ", " + OutputFolder.screenshotName(number);
    html.open("figure", "id", anchor).open("div", "tabindex", 0);
    screens.open(html, number, "width", screens.width(), "role", "img", "aria-label", label);
    Map<JsonObject, List<Passage>> byPlace = new LinkedHashMap<>();
    marks.stream()
        .limit(MAX_MARKS)
        .forEach(
            step ->
                byPlace
                    .computeIfAbsent(placeOf(step).orElseThrow(), unused -> new ArrayList<>())
                    .add(step));
    byPlace.forEach(this::mark);
    html.close().close().open("figcaption").text(label);
    html.text(marks.isEmpty() ? ". " : ", marked where steps were aimed. ");
    html.open("label").empty("input", "type", "checkbox").text("Enlarge").close().close().close();
  }

  private void mark(JsonObject place, List<Passage> aimed) {
    aimed.forEach(step -> Screens.draw(html, step.action().orElseThrow().action()));
    boolean isRight = place.integer("x") > screens.width() / 2;
    html.element(
        "text",
        aimed.stream().map(step -> Integer.toString(step.step())).collect(Collectors.joining(" ")),
        "class",
        isRight ? "mark before" : "mark",
        "x",
        place.integer("x") + (isRight ? -32 : 32),
        "y",
        Math.max(36, place.integer("y") + 12));
  }

  private static Optional<JsonObject> placeOf(Passage step) {
    JsonObject action = step.action().orElseThrow().action();
    return (action.has("path") ? action.objects("path").stream().findFirst() : Optional.of(action))
        .filter(point -> point.has("x"))
        .map(
            point ->
                JsonObject.builder()
                    .put("x", point.integer("x"))
                    .put("y", point.integer("y"))
                    .build());
  }
}
