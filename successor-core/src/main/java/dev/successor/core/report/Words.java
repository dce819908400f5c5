package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.record.Intent;
import java.time.Duration;
import java.util.Locale;

/** How the report words numbers and actions, the same in every locale. */
final class Words {
  private Words() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%,.1f s", time.toMillis() / 1000.0);
  }

  /** Turns a recorded name such as {@code double_click} into the start of a sentence. */
  static String sentence(String name) {
    String words = name.replace('_', ' ');
    return words.isEmpty() ? words : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  static String answer(String advice) {
    return switch (advice) {
      case "act" -> "The model chose what to do.";
      case "done" -> "The model said that it was done.";
      case "malformed" -> "The model's answer was malformed.";
      case "review" -> "The model's answer needs a person to look.";
      case "failed" -> "The call to the model failed.";
      default -> "The model answered: " + advice + ".";
    };
  }

  /** Writes what a reserved action was, and what it was about to reach. */
  static void action(Html html, Intent.Act intent) {
    JsonObject action = intent.action();
    String type = action.string("type");
    if (action.has("modifiers")) {
      html.element("kbd", String.join("+", action.strings("modifiers"))).text(" ");
    }
    switch (type) {
      case "click" -> {
        String button = action.string("button");
        html.text(button.equals("left") ? "Click" : sentence(button) + " click");
      }
      case "keypress" ->
          html.text("Press ").element("kbd", String.join("+", action.strings("keys")));
      case "navigate" -> html.text("Open ").quote(action.string("url"));
      case "select" -> html.text("Select ").quote(action.string("option"));
      case "scroll" ->
          html.text("Scroll by " + action.integer("scroll_x") + ", " + action.integer("scroll_y"));
      default -> html.text(sentence(type));
    }
    if (intent.target().isPresent()) {
      Intent.Aimed target = intent.target().get();
      html.text(action.has("x") || action.has("path") ? " on " : " in ");
      html.element("bdi", target.role().replaceFirst("^generic$", "the page"));
      if (!target.name().isEmpty()) {
        html.text(" ").quote(target.name());
      }
    }
  }
}
