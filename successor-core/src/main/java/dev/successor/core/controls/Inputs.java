package dev.successor.core.controls;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Step;
import dev.successor.api.StepResult;
import dev.successor.api.Subtask.Input;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A subtask's supplied values: where each belongs, which are in, and how to hide them. */
public final class Inputs {
  // Anything shorter is found in ordinary text, and is hidden only where it is a field's value.
  private static final int SHORTEST_HIDDEN = 3;

  private final List<Input> all;
  private final List<Input> hidden;
  private final Pattern spellings;
  private final Set<Input> entered = new HashSet<>();

  /** Starts with none entered. */
  public Inputs(List<Input> all) {
    this.all = all;
    this.hidden =
        all.stream()
            .filter(input -> input.kind() == Control.Kind.TYPE)
            .filter(input -> input.value().strip().length() >= SHORTEST_HIDDEN)
            .sorted(Comparator.comparingInt(input -> -input.value().length()))
            .toList();
    this.spellings =
        Pattern.compile(
            hidden.stream()
                .map(Inputs::spelling)
                .collect(joining("|", "(?iu)(?<![A-Za-z0-9])(?:", ")(?![A-Za-z0-9])")));
  }

  /** Returns the controls that an input could be meant for. */
  public static List<Control> candidates(Input input, Controls page) {
    return page.named(
        input.name(),
        control -> control.kind() == input.kind() && input.group().map(control::isIn).orElse(true));
  }

  /** Returns the step that enters an input. */
  public static Step step(Input input, Control control) {
    if (input.kind() == Control.Kind.TYPE) {
      return Step.type(control.id(), input.value());
    }
    Step select = Step.select(control.id(), input.value());
    return input.isByLabel() ? select.byLabel() : select;
  }

  /** Returns the one option of a list that a selection names. */
  static Optional<Control.Option> option(Input selection, Control list) {
    return Steps.option(list, step(selection, list), selection.value());
  }

  /**
   * Tells whether a field now has fewer letters and digits than were typed into it. Spaces and
   * signs are the page's to format.
   */
  static boolean wasCutShort(StepResult result) {
    String element = result.control().map(Control::element).orElse("");
    return result.next().all().stream()
        .filter(now -> now.element().equals(element) && now.kind() == Control.Kind.TYPE)
        .filter(now -> !now.is("password") && !now.isTruncated())
        .anyMatch(now -> substance(now.value()) < substance(result.step().value()));
  }

  private static long substance(String text) {
    return text.codePoints().filter(Character::isLetterOrDigit).count();
  }

  /** Returns every input, in the order supplied. */
  public List<Input> all() {
    return all;
  }

  /** Returns those that have been neither entered nor found in place. */
  public List<Input> waiting() {
    return all.stream().filter(input -> !entered.contains(input)).toList();
  }

  /** Notes an input as entered. Code enters each once, even if a saved form then empties itself. */
  public void markEntered(Input input) {
    entered.add(input);
  }

  /** Returns the inputs that could be meant for a control. */
  public List<Input> meantFor(Control control, Controls page) {
    return all.stream()
        .filter(
            input ->
                candidates(input, page).stream().anyMatch(each -> each.id().equals(control.id())))
        .toList();
  }

  /** Tells whether a control holds an input. A password can only be known to have been entered. */
  public boolean isInPlace(Input input, Control control) {
    if (control.kind() == Control.Kind.SELECT) {
      return option(input, control).filter(control.chosen()::contains).isPresent();
    }
    return control.is("password")
        ? entered.contains(input) && control.is("filled") != input.value().isEmpty()
        : control.holds(input.value());
  }

  /** Returns what stands for an input's value. */
  String placeholder(Input input) {
    return "{{value:" + (all.indexOf(input) + 1) + "}}";
  }

  /**
   * Returns what stands for a field's text if it is an input's, however the page has formatted it.
   */
  Optional<String> placeholderIn(Control control, Controls page) {
    return meantFor(control, page).stream()
        .filter(input -> control.kind() == Control.Kind.TYPE && !control.value().isEmpty())
        .filter(input -> entered.contains(input) || control.holds(input.value()))
        .map(this::placeholder)
        .findFirst();
  }

  /** Returns a text with each supplied field's value replaced by its placeholder. */
  String hide(String text) {
    if (hidden.isEmpty()) {
      return text;
    }
    return spellings
        .matcher(text)
        .replaceAll(
            found -> {
              int group = 1;
              while (found.group(group) == null) {
                group++;
              }
              return placeholder(hidden.get(group - 1));
            });
  }

  private static String spelling(Input input) {
    return Arrays.stream(input.value().strip().split("\\s+", -1))
        .map(Pattern::quote)
        .collect(joining("[\\s+]++", "(", ")"));
  }
}
