package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import java.awt.image.BufferedImage;
import org.junit.jupiter.api.Test;

/** Controls and dialogs that a browser draws by itself. */
public abstract class WidgetSuite extends PageSuite {
  private static final String SELECT =
      """
      <select aria-label=Fruit style="position: absolute; left: 200px; top: 200px; width: 150px; height: 30px"
        onchange="log('chose', value)">
        <option>Apple<option>Banana<option style="background: #00ff00">Cherry<option>Date
      </select>
      """;
  private static final Action CLICK_SELECT = Action.click(220, 215);

  @Test
  void optionIsClickedWhereItIsDrawn() throws Exception {
    show("<meta http-equiv=Content-Security-Policy content=\"style-src-elem 'none'\">" + SELECT);

    Action cherry = clickOnGreen(act(CLICK_SELECT));

    assertThat(target(cherry)).hasToString("option \"Cherry\"");
    assertThat(lines(act(cherry))).containsOnlyOnce("chose Cherry");
  }

  @Test
  void whatWebGlDrawsIsInTheScreenshot() throws Exception {
    Observation view =
        show(
            """
            <canvas id=chart style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>
            <script>
              const gl = chart.getContext('webgl');
              gl.clearColor(0, 1, 0, 1);
              gl.clear(gl.COLOR_BUFFER_BIT);
            </script>
            """);

    assertThat(image(view).getRGB(300, 300) & 0xffffff).isEqualTo(0x00ff00);
  }

  @Test
  void selectOpenedByKeyOrInsideShadowTreeCanBeClickedToo() throws Exception {
    show(
        "<div id=host></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = `"
            + SELECT
            + "`</script>");

    assertThat(lines(act(clickOnGreen(act(key("Tab"), key("Space"))))))
        .containsExactly("chose Cherry");
  }

  @Test
  void selectObeysTheKeyboardOpenOrClosedAndLooksAsBeforeAfterwards() throws Exception {
    Observation first = show(SELECT);

    assertThat(act(CLICK_SELECT, Action.click(600, 600), Action.click(600, 600)).png())
        .isEqualTo(first.png());
    assertThat(lines(act(CLICK_SELECT, key("Down"), key("Enter")))).contains("chose Banana");
    assertThat(lines(act(key("Down")))).contains("chose Cherry");
    assertThat(lines(act(CLICK_SELECT, Action.type("Da\n")))).contains("chose Date");
  }

  @Test
  void datesAndTimesTakeTheirStandardFormsAndTheFormThatIsShown() throws Exception {
    show(
        """
        <form onsubmit="log(...new FormData(this).values()); return false" oninput="window.heard = true">
          <input class=row name=a type=date required><input class=row name=b type=time required>
          <input class=row name=c type=datetime-local><input class=row name=d type=color>
          <input class=row name=e type=date><button class=row></button>
        </form>
        """);

    Observation clicked = act(Action.click(287, 25));
    assertThat(clicked.notes()).singleElement().asString().contains("2031-12-24");
    act(Action.type("2027-03-04"), row(1), Action.type("17:05"));
    act(row(2), Action.type("2027-03-04T08:09"), row(3), Action.type("#FF8800"));
    act(Action.click(10, 225), Action.type("12/24/2031"));

    assertThat(lines(act(row(5))))
        .containsExactly("2027-03-04 17:05 2027-03-04T08:09 #ff8800 2031-12-24");
  }

  @Test
  void confirmationWaitsForItsAnswerAndTakesEither() throws Exception {
    Observation page =
        show(
            "<button class=row onclick=\"log('answer', confirm('Delete <b>row</b> 3?'))\"></button>");

    Observation asked = act(row(0));
    assertThat(asked.notes())
        .singleElement()
        .asString()
        .contains("dialog_open", "Delete <b>row</b> 3?");
    assertThat(asked.png()).isNotEqualTo(page.png());
    assertThat(target(key("Enter")).name()).isEqualTo("OK: Delete <b>row</b> 3?");
    assertThat(kinds(act(row(0)))).containsExactly(Note.Kind.DIALOG_OPEN, Note.Kind.NOT_SENT);
    assertThat(act(Action.waitForPage()).png()).isEqualTo(asked.png());

    Observation dismissed = act(key("Esc"));
    assertThat(kinds(dismissed)).containsExactly(Note.Kind.DIALOG_CLOSED);
    assertThat(lines(dismissed)).containsExactly("answer false");
    assertThat(lines(act(row(0), key("Enter")))).endsWith("answer true");
    assertThat(lines(act(row(0), Action.click(520, 168)))).hasSize(3).endsWith("answer false");
    assertThat(lines(act(row(0), Action.click(610, 168)))).hasSize(4).endsWith("answer true");
  }

  @Test
  void promptTakesTypedText() throws Exception {
    show("<button class=row onclick=\"log('name', prompt('Name?', 'nobody'))\"></button>");

    assertThat(lines(act(row(0), key("Enter")))).endsWith("name nobody");
    assertThat(
            lines(
                act(row(0), Action.type("Zoë"), Action.type("!!"), key("Backspace"), key("Enter"))))
        .endsWith("name Zoë!");
    assertThat(lines(act(row(0), Action.type("Ada\n")))).endsWith("name Ada");
  }

  @Test
  void dialogsOnLoadFromTimersAndInMidActionHangNothing() throws Exception {
    Observation first =
        show(
            """
            <script>alert('Welcome'); alert('Again')</script>
            <button class=row onclick="setTimeout(alert, 300, 'Later')"></button>
            <button class=row onmousedown="alert('Pressed')"></button>
            <input class=row oninput="log(value); if (value == 'ab') alert('Enough')">
            """);

    assertThat(first.notes().toString()).contains("Welcome");
    assertThat(act(key("Enter")).notes().get(0).text()).contains("Again");
    assertThat(act(key("Enter"), row(0)).notes().toString()).contains("Later");
    assertThat(act(key("Enter"), Action.doubleClick(20, 75)).notes().toString())
        .contains("Pressed");
    assertThat(kinds(act(key("Enter"), row(2), Action.type("abcd"))))
        .containsExactly(Note.Kind.DIALOG_OPEN, Note.Kind.CUT_SHORT);
    assertThat(lines(act(key("Enter")))).containsExactly("a", "ab");
  }

  @Test
  void enterDoesNotAcceptDialogThatWasNeverShown() throws Exception {
    visit(
        """
        <button class=row onclick="setTimeout(() => log(confirm('Wipe all?')), 4000)"></button>
        """);
    act(row(0));
    while (!target(key("Enter")).name().contains("Wipe")) {
      Thread.sleep(50);
    }

    assertThat(kinds(act(key("Enter")))).containsExactly(Note.Kind.DIALOG_OPEN, Note.Kind.NOT_SENT);
    assertThat(lines(act(key("Esc")))).containsExactly("false");
  }

  @Test
  void questionOnLeavingCanBeAnsweredEitherWay() throws Exception {
    app.page("/next", "Arrived");
    visit(
        "<a class=row href=/next>Go</a><script>onbeforeunload = e => e.preventDefault()</script>");

    assertThat(kinds(act(row(0)))).containsExactly(Note.Kind.DIALOG_OPEN);
    Observation stayed = act(key("Esc"));
    assertThat(stayed.url()).isEqualTo(APP + "/");
    assertThat(stayed.isSettled()).isTrue();
    assertThat(kinds(act(Action.navigate(APP + "/next")))).containsExactly(Note.Kind.DIALOG_OPEN);
    assertThat(act(key("Enter")).text()).isEqualTo("Arrived");
  }

  private static Action clickOnGreen(Observation view) throws Exception {
    BufferedImage image = image(view);
    for (int y = 0; y < image.getHeight(); y++) {
      if ((image.getRGB(330, y) & 0xffffff) == 0x00ff00) {
        return Action.click(330, y + 5);
      }
    }
    throw new AssertionError("the green option is not in the screenshot");
  }
}
