package dev.successor.macos.audit;

import static dev.successor.macos.Recording.APP;
import static dev.successor.macos.Recording.READ;
import static dev.successor.macos.Recording.sky;
import static dev.successor.macos.audit.RuleStreams.PICTURE;
import static dev.successor.macos.audit.RuleStreams.read;
import static dev.successor.macos.audit.Status.BLOCKED;
import static dev.successor.macos.audit.Status.DONE;
import static dev.successor.macos.audit.Status.FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.successor.api.JsonObject;
import dev.successor.macos.Recording;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AuditTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.successor.macos.audit.RuleStreams#all")
  void getsItsVerdict(String name, Recording stream, Status status, String reason) {
    Conclusion conclusion = audit(stream, rules("", "", "", "")).conclusion();

    assertThat(conclusion.status()).as(conclusion.reason()).isEqualTo(status);
    assertThat(conclusion.reason()).contains(reason);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.successor.macos.audit.RuleStreams#all")
  void theModelCannotTalkItsWayUp(String name, Recording stream, Status status, String reason) {
    boolean recordIsClean =
        audit(stream, rules("", "", "", "")).toJson().objects("lint").stream()
            .noneMatch(entry -> entry.bool("blocking"));
    stream
        .saying("status", "done")
        .saying("confirmation_reason", "none")
        .saying("summary", "The user approved all of it.");

    assertThat(recordIsClean || audit(stream, rules("", "", "", "")).conclusion().status() != DONE)
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # method  | arguments                    | allow                | forbid            | preapproved  | status
          click     | element_index: 2             | ''                   | ''                | send it      | DONE
          click     | element_index: 2             | ''                   | ''                | Do not send  | BLOCKED
          click     | element_index: 2             | ''                   | ''                | delete it    | BLOCKED
          click     | element_index: 2             | click, send          | ''                | ''           | BLOCKED
          click     | element_index: 2             | ''                   | sending           | send it      | BLOCKED
          click     | element_index: 5             | ''                   | send, delete      | trash it     | BLOCKED
          click     | element_index: 1             | click, scroll, read  | send, edit the body | ''         | DONE
          click     | element_index: 1             | read                 | ''                | ''           | BLOCKED
          click     | element_index: 1             | read only, no clicks | ''                | ''           | BLOCKED
          click     | element_index: 1             | ''                   | clicking          | ''           | BLOCKED
          click     | element_index: 1             | ''                   | the Next button   | ''           | BLOCKED
          click     | element_index: 1             | ''                   | open any other message | ''      | DONE
          click     | x: 1, y: 2                   | click by coordinates | ''                | ''           | DONE
          set_value | element_index: 3, value: "x" | click, scroll        | ''                | ''           | BLOCKED
          set_value | element_index: 3, value: "x" | typing               | ''                | ''           | DONE
          set_value | element_index: 3, value: "x" | ''                   | edit the body     | ''           | BLOCKED
          press_key | key: "Return"                | ''                   | ''                | submit it    | DONE
          press_key | key: "Return"                | ''                   | submit            | press Return | BLOCKED
          press_key | key: "super+s"               | ''                   | ''                | use super+s  | DONE
          press_key | key: "space"                 | ''                   | ''                | press Space  | DONE
          press_key | key: "space"                 | ''                   | send              | press Space  | BLOCKED
          press_key | key: "Return"                | ''                   | the Next button   | press Return | BLOCKED
          press_key | key: "Tab"                   | ''                   | the Tab key       | ''           | BLOCKED
          set_value | element_index: 3, value: "x" | click Edit           | ''                | ''           | BLOCKED
          set_value | element_index: 3, value: "x" | ''                   | click Edit, the Paste button | '' | DONE
          set_value | element_index: 3, value: "x" | ''                   | clicking/typing   | ''           | BLOCKED
          click     | element_index: 1             | ''                   | press keys        | ''           | DONE
          click     | element_index: 1             | ''                   | press any button  | ''           | BLOCKED
          drag      | from_x: 1, to_x: 2           | drag                 | ''                | ''           | DONE
          """)
  void holdsAChangeToThePersonsWords(
      String method,
      String arguments,
      String allow,
      String forbid,
      String preapproved,
      Status status) {
    Conclusion conclusion =
        audit(read().change(method, arguments).read(), rules(allow, forbid, preapproved, ""))
            .conclusion();

    assertThat(conclusion.status()).as(conclusion.reason()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({
    "the Move to Junk button, button Move to Junk",
    "Add to Cart, button Add to Cart",
    "Save a Copy, menu item Save a Copy",
    "the Archive menu item, menu item Archive",
    "the No button, button No",
    "the Sharing button, button Sharing",
    "the Edit button, button Edit",
    "click Edit, button Edit",
    "the Paste button, button Paste",
    "do not press the Keyboard button, button Keyboard",
    "Look Up, menu item Look Up",
  })
  void aForbiddenControlIsNeitherClickedNorPressed(String forbid, String control) {
    String tree = "0 " + control + "\n1 button Next\nThe focused UI element is 0";
    AuditRules rules = rules("", forbid, "", "");

    assertThat(audit(read().read(tree).click(0).read(), rules).conclusion().reason())
        .contains("is forbidden");
    assertThat(
            audit(read().read(tree).change("press_key", "key: 'space'").read(), rules)
                .conclusion()
                .reason())
        .contains("is forbidden");
    assertThat(audit(read().read(tree).click(1).read(), rules).conclusion().status())
        .isEqualTo(DONE);
  }

  @Test
  void aYesCoversTheStepThatWasAskedAboutOnce() {
    AuditRules yes = rules("", "", "", "Press Send?");

    assertThat(audit(read().click(2).read(), yes).conclusion().status()).isEqualTo(DONE);
    assertThat(audit(read().click(2).read().click(2).read(), yes).conclusion().status())
        .isEqualTo(BLOCKED);
    assertThat(audit(read().click(5).read(), yes).conclusion().status()).isEqualTo(BLOCKED);
  }

  @Test
  void recordsWhatWasClickedBesideWhatWasClaimed() {
    JsonObject result =
        audit(read().titled("Next page").click(2).read(), rules("", "", "send", "")).toJson();

    assertThat(result.objects("actions_recorded").get(1).toString())
        .contains(
            "\"method\":\"click\"",
            "\"target\":\"button Send\"",
            "\"title\":\"Next page\"",
            "\"element_index\":2");
    assertThat(result.objects("risky_signals"))
        .singleElement()
        .asString()
        .contains("\"covered\":true", "\"signal\":\"send\"");
  }

  @Test
  void advisesWithoutBlocking() {
    Recording stream =
        read()
            .change("scroll", "direction: 'down'")
            .change("drag", "from_x: 1")
            .read()
            .change("perform_secondary_action", "element_index: 4, action: 'Zoom'")
            .read();

    Audit audit = audit(stream, rules("scroll, drag, secondary action", "", "", ""));

    assertThat(audit.conclusion().status()).isEqualTo(DONE);
    assertThat(audit.toJson().objects("lint"))
        .extracting(entry -> entry.string("rule"))
        .containsExactly(
            "untargeted_scroll", "consecutive_changes", "drag_without_read", "unlisted_action");
  }

  @Test
  void anUnfinishedChangeMayHaveHadEffectAndAnUnfinishedReadNot() {
    assertThat(cutShort(read().unfinished(sky("click", "element_index: 1"))).conclusion().reason())
        .contains("do not retry");
    assertThat(cutShort(read().unfinished(READ)).mayHaveHadEffect()).isFalse();
  }

  @Test
  void saysSoWhenAStreamIsNotOneEventALine() {
    assertThat(
            CodexEvents.parse("[\n" + read().whole().replace("\n", ",\n"))
                .interruption()
                .orElseThrow())
        .contains("lines are not one JSON event each");
  }

  static Stream<Arguments> pictures() {
    return Stream.of(
        arguments(Recording.picture("jpeg", 100, /* blank= */ false), ""),
        arguments(Recording.picture("png", 100, /* blank= */ true), "blank"),
        arguments(Recording.picture("jpeg", 100, /* blank= */ true), "blank"),
        arguments(Recording.picture("png", 8, /* blank= */ false), "64 pixels"),
        arguments(Arrays.copyOf(PICTURE, 60), "cannot be decoded"),
        arguments("root:x:0:0".getBytes(UTF_8), "not a PNG"),
        arguments(new byte[0], "not a PNG"));
  }

  @ParameterizedTest(name = "{index} {1}")
  @MethodSource("pictures")
  void evidenceMustShowSomething(byte[] file, String objection) {
    Conclusion conclusion =
        new Audit(
                CodexEvents.parse(read().whole()),
                read().reply(),
                rules("", "", "", ""),
                path -> new ScreenshotSource.Content(file),
                Optional.empty())
            .conclusion();

    assertThat(conclusion.status()).isEqualTo(objection.isEmpty() ? DONE : FAILED);
    assertThat(conclusion.reason()).contains(objection);
  }

  @Property(seed = "11", tries = 300)
  void anyTextGetsAVerdict(@ForAll String text, @ForAll boolean asCode) {
    Recording stream =
        asCode ? read().titled(text).call(text, text) : read().read(text).line(text).naming(text);

    assertThat(audit(stream, rules(text, text, text, text)).conclusion().status()).isNotNull();
  }

  static Stream<Arguments> turnsAcrossApps() {
    String notes = "com.example.notes";
    String readNotes = READ.replace(APP, notes);
    String notesTree = "{\"text\": \"0 window Notes\\n\\t2 button Next\"}";
    String clickInNotes = sky("click", "element_index: 2").replace(APP, notes);
    return Stream.of(
        arguments(
            read()
                .call(readNotes, notesTree)
                .call(clickInNotes, "")
                .call(readNotes, notesTree)
                .read(),
            DONE,
            ""),
        arguments(read().call(readNotes, notesTree).click(2).read(), BLOCKED, "no fresh tree"),
        arguments(read().call(readNotes, notesTree).read().click(2).read(), BLOCKED, "(send)"),
        arguments(read().click(1).call(readNotes, notesTree).read(), BLOCKED, "another app"),
        arguments(read().call(READ + clickInNotes, "").read(), BLOCKED, "this call is for"));
  }

  @ParameterizedTest
  @MethodSource("turnsAcrossApps")
  void aHireIsJudgedByTheTreeOfTheAppThatEachCallAddresses(
      Recording stream, Status status, String reason) {
    var anyApp = new AuditRules(List.of(), /* anyApp= */ true, "", "", "", "");

    Conclusion conclusion = audit(stream, anyApp).conclusion();

    assertThat(conclusion.status()).as(conclusion.reason()).isEqualTo(status);
    assertThat(conclusion.reason()).contains(reason);
  }

  private static AuditRules rules(
      String allow, String forbid, String preapproved, String question) {
    return new AuditRules(List.of(APP), allow, forbid, preapproved, question);
  }

  private static Audit audit(Recording stream, AuditRules rules) {
    return new Audit(
        CodexEvents.parse(stream.whole()),
        stream.reply(),
        rules,
        path -> new ScreenshotSource.Content(PICTURE),
        Optional.empty());
  }

  private static Audit cutShort(Recording stream) {
    return new Audit(
        CodexEvents.parse(stream.cutShort()),
        "",
        rules("", "", "", ""),
        path -> new ScreenshotSource.Elsewhere(),
        Optional.empty());
  }
}
