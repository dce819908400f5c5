package dev.successor;

import static dev.successor.Rig.act;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Outcome;
import dev.successor.api.Secret;
import dev.successor.api.Target;
import dev.successor.internal.Text;
import dev.successor.spi.Advice;
import dev.successor.testkit.ScriptedSupplier;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RedactionTest extends RiggedTest {
  private static final String VALUE = "marker7 &é/x";

  @Test
  void secretThatThePageEchoesReachesNoPromptAndNoFile() throws IOException {
    Secret secret = Secret.of("pw", Rig.ORIGIN, VALUE);
    echo();
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.CONTROL, "textbox", VALUE, "1"));
    var supplier =
        ScriptedSupplier.of(act(Action.type(secret.placeholder())), Advice.done("I saw " + VALUE));

    Outcome outcome = rig.run(Rig.webTask(), rig.withSite().secret(secret), supplier);

    assertThat(supplier.briefings().get(0).placeholders()).containsOnlyKeys("{{secret:pw}}");
    assertThat(supplier.turns().get(1).observation().text()).isEqualTo("Hello {{secret:pw}}");
    assertThat(supplier.turns().get(1).observation().url())
        .isEqualTo(Rig.ORIGIN + "/?p={{secret:pw}}");
    assertThat(outcome.claim()).contains("I saw {{secret:pw}}");
    assertNoFileHolds("marker7");
  }

  @Test
  void longSecretThatTheBrowserCutsInANameOrANoteReachesNoFile() throws IOException {
    String token = "marker7-" + "0123456789".repeat(30);
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.CONTROL, "link", "Copy " + token, "1"));
    Note refusal =
        Note.of(
            Note.Kind.DOWNLOAD_REFUSED, "The download of " + Text.quote(token) + " was refused.");
    rig.computer.afterAction =
        (action, seen, traffic) -> seen.toBuilder().notes(List.of(refusal)).build();

    rig.run(
        Rig.webTask(),
        rig.withSite().secret(Secret.of("token", Rig.ORIGIN, token)),
        ScriptedSupplier.of(act(Rig.CLICK), Rig.DONE));

    assertNoFileHolds("marker7");
  }

  @Test
  void literalTextForAPasswordFieldIsTypedButRecordedAsAPlaceholder() throws IOException {
    rig.computer.targets =
        action -> Optional.of(Target.of(Target.Kind.PASSWORD, "textbox", "Password", "1"));
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.refused(
              "GET", Rig.ORIGIN + "/?p=" + URLEncoder.encode(VALUE, UTF_8), "not listed");
          return seen.toBuilder().text("").build();
        };
    List<Action> typed =
        List.of(Action.type(VALUE + "\n"), Action.keypress("q"), Action.keypress("ENTER"));

    Outcome outcome = rig.run(Rig.task(), Advice.act(typed), Advice.done("I typed " + VALUE));

    assertThat(rig.computer.performed()).isEqualTo(typed);
    assertThat(outcome.toJson().objects("events"))
        .extracting(event -> Action.fromJson(event.object("action")))
        .containsExactly(
            Action.type("{{password}}"), Action.type("{{password}}"), Action.keypress("ENTER"));
    assertNoFileHolds("marker7");
  }

  @Test
  void valueThatIsAWordOfItsOwnPlaceholderLeavesThePlaceholderWhole() {
    Secret secret = Secret.of("password", Rig.ORIGIN, "password");
    try (Session session = rig.open(Rig.webTask(), rig.withSite().secret(secret))) {
      assertThat(session.act(Action.type(secret.placeholder())).observation().text())
          .isEqualTo("{{secret:password}}");
    }
  }

  @Test
  void misspelledPlaceholderIsRefusedAndNotTyped() {
    try (Session session = rig.open(Rig.webTask(), rig.withSite())) {
      assertThat(session.act(Action.type("{{secret:pasword}}")).reason().orElseThrow())
          .contains("there is no secret");
    }
  }

  private void echo() {
    String url = Rig.ORIGIN + "/?p=" + URLEncoder.encode(VALUE, UTF_8);
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          traffic.read("GET", url, 200, 0, "0".repeat(64));
          traffic.refused("GET", Rig.ORIGIN + "/marker7%20&%c3%a9/x", "no " + VALUE);
          return seen.toBuilder()
              .text("Hello " + VALUE)
              .url(url)
              .notes(List.of(Note.of(Note.Kind.DIALOG_CLOSED, VALUE)))
              .build();
        };
  }

  private void assertNoFileHolds(String marker) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      assertThat(paths.filter(Files::isRegularFile))
          .hasSizeGreaterThan(8)
          .allSatisfy(
              file ->
                  assertThat(Files.readString(file, ISO_8859_1))
                      .as("%s", file)
                      .doesNotContain(marker));
    }
  }
}
