package dev.successor.api;

import dev.successor.internal.Text;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an action would really reach: the element under the pointer, or the one with the focus. */
public final class Target {
  /** How much a target matters to an action. */
  public enum Kind {
    /** Something that only shows, such as text or background. */
    CONTENT,
    /** Something that a person operates, such as a button, a link or a field. */
    CONTROL,
    /** A password field, or a field from which the typed text may run on into one. */
    PASSWORD
  }

  private static final int MAX_NAME = 10_000;

  private final Kind kind;
  private final String role;
  private final String name;
  private final String element;
  private final String defaultButton;

  private Target(Kind kind, String role, String name, String element, String defaultButton) {
    this.kind = Objects.requireNonNull(kind);
    this.role = Text.bounded(role, 40);
    this.name = Text.bounded(name, MAX_NAME);
    this.element = Text.bounded(element, 200);
    this.defaultButton = Text.bounded(defaultButton, MAX_NAME);
  }

  /**
   * Describes a target.
   *
   * @param role its accessible role, cut to 40 characters
   * @param name its accessible name, cut to 10,000 characters
   * @param element any text that tells this element from every other in the run
   */
  public static Target of(Kind kind, String role, String name, String element) {
    return new Target(kind, role, name, element, "");
  }

  /** Returns this field with the name of the button that the enter key in it would press. */
  public Target withDefaultButton(String button) {
    return new Target(kind, role, name, element, button);
  }

  /** Returns how much the target matters. */
  public Kind kind() {
    return kind;
  }

  /** Returns the accessible role, such as {@code button}. */
  public String role() {
    return role;
  }

  /** Returns the accessible name. The page chose it, so it is untrusted. */
  public String name() {
    return name;
  }

  /** Returns what tells this element from others of the same role and name. It is not recorded. */
  public String element() {
    return element;
  }

  /** Returns the name of the button that the enter key in this field would press, if any. */
  public Optional<String> defaultButton() {
    return Optional.of(defaultButton).filter(button -> !button.isEmpty());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target that
        && kind == that.kind
        && role.equals(that.role)
        && name.equals(that.name)
        && element.equals(that.element)
        && defaultButton.equals(that.defaultButton);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, role, name, element, defaultButton);
  }

  /** Returns the role and name, as in {@code button "Save"}. */
  @Override
  public String toString() {
    return Text.oneLine(role) + (name.isEmpty() ? "" : " " + Text.quote(name));
  }
}
