package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Modifier;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A page that answered a form, which a browser can show again only by sending the form again. */
@ControlsInChrome.Enabled
class RepeatedFormsTest extends ControlsInChrome {
  private static final String FORM =
      "<form method=post action=/order><button class=row>Order</button></form>";
  private static final String ORDER = "POST " + APP + "/order";

  @BeforeEach
  void servePages() {
    app.page(
        "/order",
        """
        <a class=row href=/next>Thanks</a><button class=row onclick=location.reload()></button>
        <button class=row onclick=history.go(0)></button>
        <form method=post><button class=row></button></form>
        """);
    app.page("/next", "<button class=row onclick=history.back()>Next</button>");
  }

  @Test
  void historyPassesOverTheAnswerWithoutSendingTheForm() throws Exception {
    visit(FORM);
    act(row(0), row(0));

    for (Action back : List.of(Action.back(), row(0))) {
      assertNotRepeated(act(back));
      assertThat(act(Action.back()).text()).isEqualTo("Order");
      Observation gap = act(Action.forward());
      assertNotRepeated(gap);
      assertThat(gap.url()).isEqualTo(APP + "/order");
      assertThat(gap.text()).contains("form");
      assertThat(act(Action.forward()).text()).isEqualTo("Next");
    }
    assertThat(traffic.refusals).hasSize(4).allMatch(line -> line.startsWith(APP + "/order"));
  }

  @Test
  void historyPassesOverTheAnswerFromAPageThatAsksBeforeItIsLeft() throws Exception {
    app.page("/next", "<input class=row><script>onbeforeunload = e => e.preventDefault()</script>");
    visit(FORM);

    assertThat(kinds(act(row(0), row(0), row(0), Action.back()))).contains(Note.Kind.DIALOG_OPEN);
    assertThat(kinds(act(key("ENTER")))).contains(Note.Kind.WRITE_REFUSED);
    assertThat(act(Action.back()).text()).isEqualTo("Order");
    assertThat(traffic.writes).containsExactly(ORDER);
  }

  @Test
  void reloadingLeavesTheAnswerAsItWas() throws Exception {
    visit(FORM);
    act(row(0));

    for (Action reload : List.of(row(1), row(2))) {
      Observation view = act(reload);
      assertNotRepeated(view);
      assertThat(view.text()).contains("Thanks");
    }
    assertThat(act(Action.navigate(APP + "/order")).notes()).isEmpty();
    assertThat(traffic.writes).containsExactly(ORDER);
  }

  @Test
  void formInAFrameIsNotRepeatedAloneOrWithItsPage() throws Exception {
    app.page("/form", FORM);
    visit("<iframe src=/form height=200></iframe><a class=row href=/next></a>");
    act(row(0));

    assertNotRepeated(act(row(1)));
    act(row(4));
    assertNotRepeated(act(Action.back()));
    assertThat(act(Action.back()).text()).contains("Order");
    assertNotRepeated(act(Action.forward()));
  }

  @Test
  void formThatOpensATabIsSentOnce() throws Exception {
    visit(FORM.replace("<form", "<form target=_blank"));

    assertThat(act(row(0)).text()).contains("Thanks");
    assertNotRepeated(act(row(1)));
    assertNotRepeated(act(row(0), Action.back()));
  }

  @Test
  void firstSubmissionIsSentWhereverItsAnswerGoes() throws Exception {
    other.page("/form", FORM.replace("/order", APP + "/order"));
    visit(
        """
        <form id=f method=post action=/order><button class=row>Order</button></form>
        <button class=row onclick="window.open('', f.target = 'popup'); f.submit()"></button>
        <button class=row onclick="f.target = '_blank'; f.rel = 'noopener'; f.submit()"></button>
        <button class=row onclick="const made = document.createElement('iframe');
          f.rel = ''; f.target = made.name = 'made'; document.body.append(made); f.submit()"></button>
        <iframe src=%1$s/form height=50></iframe>
        <iframe src=%1$s/form height=50 sandbox=allow-forms></iframe>
        """
            .formatted(OTHER));

    for (Action opening : List.of(row(0).holding(List.of(Modifier.SHIFT)), row(1), row(2))) {
      assertThat(act(opening).text()).contains("Thanks");
      while (!act(Action.back()).url().equals(APP + "/")) {
        assertThat(traffic.refusals).isEmpty();
      }
    }
    act(row(3), row(4), row(5));

    assertThat(traffic.refusals).isEmpty();
    assertThat(traffic.writes).hasSize(6);
  }

  @Test
  void formThatIsSubmittedAgainIsSentAgain() throws Exception {
    visit(FORM);

    assertThat(act(row(0), row(3)).notes()).isEmpty();
    while (!act(Action.back()).text().equals("Order")) {
      assertThat(traffic.writes).hasSize(2);
    }
    assertThat(act(row(0)).notes()).isEmpty();
    assertThat(traffic.writes).containsExactly(ORDER, ORDER, ORDER);
  }

  @Test
  void formThatWasRedirectedIsRepeatedByNeitherKindOfRedirect() throws Exception {
    for (int status : List.of(303, 307)) {
      app.on(
          "/" + status,
          exchange -> {
            exchange.getResponseHeaders().add("Location", "/order");
            TestSite.reply(exchange, status, "text/plain", "");
          });
    }
    visit(FORM.replace("/order", "/303") + FORM.replace("/order", "/307"));

    assertThat(act(row(0), row(0), Action.back()).text()).contains("Thanks");
    Observation gap = act(Action.back(), row(1), row(0), Action.back());

    assertThat(traffic.writes)
        .containsExactly("POST " + APP + "/303", "POST " + APP + "/307", ORDER);
    assertThat(kinds(gap)).containsExactly(Note.Kind.WRITE_REFUSED);
  }

  private void assertNotRepeated(Observation view) {
    assertThat(traffic.writes).containsExactly(ORDER);
    assertThat(view.notes()).singleElement().asString().contains("write_refused", ORDER, "again");
  }
}
