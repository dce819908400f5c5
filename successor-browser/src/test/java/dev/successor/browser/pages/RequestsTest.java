package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** What the driver hears of a page's requests, and what becomes of those that a page gives up. */
@ControlsInChrome.Enabled
class RequestsTest extends ControlsInChrome {
  private static final String POST =
      "<script>const post = (path, more) => fetch(path, { method: 'POST', ...more })</script>";

  @Test
  void failedWritesAndRefusedReadsAreNoted() throws Exception {
    app.file("/fine", "text/plain", "");
    app.on("/invalid", exchange -> TestSite.reply(exchange, 422, "text/plain", ""));
    app.on("/silent", exchange -> exchange.close());
    visit(
        POST
            + """
            <button class=row onclick="post('/fine')"></button><button class=row onclick="post('/invalid')"></button>
            <button class=row onclick="post('/silent')"></button>
            <button class=row onclick="fetch('https://rates.invalid/a'); fetch('https://rates.invalid/b')"></button>
            <button class=row onclick="new Image().src = 'https://pixel.invalid/' + Math.random()"></button>
            <button class=row onclick="fetch('http://plain.invalid/')"></button>
            """);

    assertThat(act(row(0)).notes()).isEmpty();
    assertThat(notes(act(row(1)))).contains("write_failed", "POST " + APP + "/invalid", "422");
    assertThat(notes(act(row(2)))).contains("write_failed", "its effect is unknown");
    assertThat(traffic.endings).endsWith(APP + "/silent unknown");
    for (int round = 0; round < 2; round++) {
      assertThat(act(row(3)).notes())
          .singleElement()
          .asString()
          .contains("read_refused", "rates.invalid");
    }
    assertThat(notes(act(row(4)))).contains("pixel.invalid");
    assertThat(act(row(4)).notes()).isEmpty();
    assertThat(notes(act(row(5)))).contains("read_refused", "plain.invalid");
  }

  @Test
  void appThatGivesOutItsOwnAddressWorksOrTheNoteSaysHowToLendIt() throws Exception {
    String config = "{\"api\": \"" + app.address() + "/data\"}";
    app.file("/json", "application/json", config);
    app.file("/text", "text/plain", config);
    app.file("/data", "text/plain", "reached");
    visit(
        POST
            + """
            <script>const api = path => fetch(path).then(r => r.json()).then(config => config.api)</script>
            <button class=row onclick="api('/json').then(fetch).then(r => r.text()).then(log)"></button>
            <button class=row onclick="api('/text').then(fetch)"></button>
            <button class=row onclick="api('/json').then(body => post('/checked', { body }))"></button>
            """);
    String advice = "--site " + app.address() + "=" + app.address();

    assertThat(lines(act(row(0)))).containsExactly("reached");
    assertThat(notes(act(row(1)))).contains("read_refused", advice);
    assertThat(notes(act(row(2)))).contains("write_failed", advice);
  }

  @Test
  void slowFormIsPendingThenShownAndCannotBeSentTwice() throws Exception {
    var answer = app.held("/order", "Thank you");
    visit("<form method=post action=/order><button class=row>Order</button></form>");

    Observation pending = act(row(0));
    assertThat(kinds(pending)).containsExactly(Note.Kind.LOAD_PENDING, Note.Kind.WRITE_PENDING);
    assertThat(pending.isSettled()).isFalse();
    assertThat(pending.text()).isEqualTo("Order");
    assertThat(computer.controls().all()).isEmpty();
    assertThat(computer.locate(row(0))).isEmpty();
    assertThat(kinds(act(row(0)))).contains(Note.Kind.NOT_SENT, Note.Kind.WRITE_PENDING);
    answer.countDown();

    assertThat(waitFor(view -> view.text().equals("Thank you")).notes()).isEmpty();
    assertThat(traffic.endings).containsExactly(APP + "/order 200");
  }

  @Test
  void driverMayLeaveAPageThatNeverComes() throws Exception {
    app.held("/never", "");
    app.page("/else", "Elsewhere");
    visit("<a class=row target=_blank href=/never></a>");

    assertThat(kinds(act(row(0)))).contains(Note.Kind.LOAD_PENDING);
    assertThat(act(Action.navigate(APP + "/else")).text()).isEqualTo("Elsewhere");
    until(() -> String.join("\n", traffic.refusals).contains("/never the page gave it up"));
  }

  @Test
  void heldRequestsStarveNothingAndAreDroppedWithTheirPageButASentWriteIsHeardOut()
      throws Exception {
    app.held("/poll", "");
    var answer = app.held("/save", "");
    app.page("/next", "Next");
    visit(
        POST
            + """
            <button class=row onclick="post('/save'); for (let n = 0; n < 20; n++) fetch('/poll?' + n); location = '/next'"></button>
            """);

    act(row(0));

    assertThat(notes(waitFor(view -> view.text().equals("Next"))))
        .contains("write_pending", "/save");
    until(
        () -> traffic.refusals.stream().filter(line -> line.contains("gave it up")).count() == 20);
    answer.countDown();
    until(() -> traffic.endings.contains(APP + "/save 200"));
    assertThat(act(Action.screenshot()).notes()).isEmpty();
  }

  @Test
  void writeThatGoesWithItsPageDuringApprovalIsNotSentButOneThatOutlivesItIs() throws Exception {
    app.page("/next", "Next");
    var left = new CountDownLatch(1);
    traffic.approval =
        write -> {
          if (write.url().endsWith("/plain")) {
            until(write::isAbandoned);
            left.countDown();
          }
          left.await();
        };
    visit(
        POST
            + """
            <button class=row onclick="post('/plain'); post('/kept', { keepalive: true });
              navigator.sendBeacon('/beacon'); location = '/next'"></button>
            """);

    act(row(0));

    until(() -> traffic.endings.size() == 3);
    assertThat(traffic.endings)
        .containsExactlyInAnyOrder(APP + "/plain not sent", APP + "/kept 404", APP + "/beacon 404");
    assertThat(app.requested).doesNotContain("/plain");
  }

  @Test
  void leavingWaitsForAnAutosaveAndForWhatAPageSendsAsItGoes() throws Exception {
    app.slow("/draft", 200, "");
    app.file("/bye", "text/plain", "");
    visit(
        POST
            + """
            <input class=row oninput="clearTimeout(window.t); t = setTimeout(() => post('/draft'), 1500)">
            <script>onpagehide = () => navigator.sendBeacon('/bye')</script>
            """);
    act(row(0), Action.type("words"));

    assertThat(computer.leave()).isEmpty();
    assertThat(traffic.endings).containsExactly(APP + "/draft 200", APP + "/bye 200");
  }

  @Test
  void leavingWaitsForASlowWriteThatAClickSentWhileAnotherLikeItWasOpen() throws Exception {
    var answers = new Semaphore(0);
    app.answerOneByOne("/approve", answers);
    visit(POST + "<button class=row onclick=\"post('/approve')\"></button>");
    act(row(0), row(0));
    answers.release();
    until(() -> traffic.endings.size() == 1);

    CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(answers::release);

    assertThat(computer.leave()).isEmpty();
    assertThat(traffic.endings).containsExactly(APP + "/approve 200", APP + "/approve 200");
  }

  @Test
  void longPollThatPostsIsNotWaitedForAfterAClickOrOnTheNextPage() throws Exception {
    var news = new Semaphore(0);
    app.answerOneByOne("/poll", news);
    app.on(
        "/say",
        exchange -> {
          news.release();
          TestSite.reply(exchange, 200, "text/plain", "");
        });
    visit(
        POST
            + """
            <button class=row onclick="post('/say')"></button><a class=row href=/?next></a>
            <script>(async () => { for (;;) await (await post('/poll')).text() })()</script>
            """);

    for (Action input : List.of(row(0), row(0), row(1))) {
      long polls = app.requested.stream().filter("/poll"::equals).count();
      assertThat(act(input).isSettled()).isTrue();
      until(() -> app.requested.stream().filter("/poll"::equals).count() > polls);
      assertThat(act(Action.screenshot()).isSettled()).isTrue();
    }
  }

  @Test
  void pageThatObjectsToLeavingGetsTimeToSave() throws Exception {
    app.file("/save", "text/plain", "");
    visit(
        POST
            + """
            <input class=row oninput="dirty = true">
            <script>
              let dirty = false;
              onbeforeunload = e => {
                if (!dirty) return;
                e.preventDefault();
                setTimeout(() => post('/save').then(() => dirty = false), 700);
              };
            </script>
            """);
    act(row(0), Action.type("words"));

    assertThat(computer.leave()).isEmpty();
    assertThat(traffic.endings).containsExactly(APP + "/save 200");
  }

  @Test
  void leavingSaysWhenWorkStaysUnsaved() throws Exception {
    show("<input class=row><script>onbeforeunload = e => e.preventDefault()</script>");
    act(row(0), Action.type("words"));
    assertThat(computer.leave()).singleElement().asString().contains("work_unsaved", "not saved");

    show("<button class=row onclick=\"log(confirm('Send?'))\"></button>");
    act(row(0));
    assertThat(computer.leave()).singleElement().asString().contains("work_unsaved", "dialog");
  }
}
