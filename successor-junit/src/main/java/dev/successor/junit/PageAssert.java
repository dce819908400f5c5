package dev.successor.junit;

import static dev.successor.junit.TestPage.unless;
import static dev.successor.junit.Wanted.withRole;
import static java.util.Objects.requireNonNull;

import dev.successor.api.Control;
import dev.successor.internal.Text;
import java.util.Optional;

/**
 * Assertions on a live page, each of which waits until it holds. Waiting spends no turn. A failure
 * says what was there instead.
 */
public final class PageAssert {
  private final TestPage page;

  private PageAssert(TestPage page) {
    this.page = requireNonNull(page);
  }

  /** Starts assertions on a page. It can be imported beside AssertJ's own {@code assertThat}. */
  public static PageAssert assertThat(TestPage page) {
    return new PageAssert(page);
  }

  /** Waits until a person could see a text, scrolled into view or not. White space is ignored. */
  public PageAssert shows(String text) {
    page.await(
        () -> unless(page.session().shows(text), "the page does not show " + Text.quote(text)));
    return this;
  }

  /** Waits until the page no longer shows a text, which may be a secret or its placeholder. */
  public PageAssert doesNotShow(String text) {
    page.await(
        () -> unless(!page.session().shows(text), "the page still shows " + Text.quote(text)));
    return this;
  }

  /** Waits until the page is at a path of the app, such as {@code /orders}, or at a whole URL. */
  public PageAssert isAt(String url) {
    String whole = url.startsWith("/") ? SuccessorExtension.APP_ORIGIN + url : url;
    page.await(
        () -> {
          String now = page.session().controls().url();
          return unless(now.equals(whole), "the page is at " + now + " and not " + whole);
        });
    return this;
  }

  /** Waits until exactly one enabled control has a role and a name. */
  public PageAssert has(String role, String name) {
    page.await(withRole(role, name), control -> Optional.empty());
    return this;
  }

  /** Waits until exactly one disabled control has a role and a name. */
  public PageAssert isDisabled(String role, String name) {
    page.await(withRole(role, name).disabled(), control -> Optional.empty());
    return this;
  }

  /**
   * Waits until the field or list with a name {@linkplain Control#shows shows} a value. A disabled
   * one counts if no enabled one in view has the name.
   */
  public PageAssert hasValue(String name, String value) {
    page.await(
        Wanted.enabled("field", name, control -> control.kind() != Control.Kind.SCROLL)
            .orDisabled(),
        control ->
            unless(
                control.shows(value),
                "%s holds %s and not %s"
                    .formatted(control, Text.quote(shownBy(control)), Text.quote(value))));
    return this;
  }

  /**
   * Waits until a control such as a {@code checkbox} is checked, or is not. A disabled one counts
   * if no enabled one in view has the role and the name.
   */
  public PageAssert isChecked(String role, String name, boolean checked) {
    page.await(
        withRole(role, name).orDisabled(),
        control ->
            unless(
                control.is("checked") == checked,
                control + (checked ? " is not checked" : " is checked")));
    return this;
  }

  private static String shownBy(Control control) {
    return control.chosen().isEmpty()
        ? control.value()
        : String.join(", ", control.chosen().stream().map(Control.Option::label).toList());
  }
}
