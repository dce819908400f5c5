package dev.successor.browser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** When a screenshot is taken, and what a page does between two. */
public abstract class SettlingSuite extends PageSuite {
  @Test
  void viewShowsWhatFollowsTimersRequestsWorkersAndDatabases() throws Exception {
    app.slow("/data", 400, "fetched");
    visit(
        """
        <script>
          const sleep = ms => new Promise(done => setTimeout(done, ms));
          const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = e => postMessage(e.data)'])));
          const steps = [
            async () => { await sleep(450); return 'timer' },
            async () => { await sleep(300); const r = await fetch('/data'); await sleep(300); return r.text() },
            () => Promise.race([fetch('/data').then(() => 'in time'), sleep(20000).then(() => 'timed out')]),
            () => new Promise(done => { worker.onmessage = e => done(e.data); worker.postMessage('worked') }),
            () => new Promise(done => indexedDB.open('a').onsuccess = () => done('stored')),
            () => new Promise(done => requestIdleCallback(() => done('idle'))),
            () => new Promise(done => {
              const start = performance.now();
              const frame = time => time - start > 400 ? done('tweened') : requestAnimationFrame(frame);
              frame(start);
            }),
            () => new Promise(done => {
              const start = Date.now();
              const check = () => Date.now() - start >= 400 ? done('debounced') : setTimeout(check, 100);
              check();
            }),
          ];
        </script>
        <button class=row onclick="steps.shift()().then(log)"></button>
        """);

    for (String expected :
        List.of(
            "timer", "fetched", "in time", "worked", "stored", "idle", "tweened", "debounced")) {
      Observation view = act(row(0));
      assertThat(lines(view)).endsWith(expected);
      assertThat(view.isSettled()).as(expected).isTrue();
    }
  }

  @Test
  void viewShowsTheEndOfTransitionsAndSmoothScrolling() throws Exception {
    show(
        """
        <button class=row onclick="box.style.background = 'blue'"></button>
        <button class=row onclick="document.startViewTransition(() => box.style.cssText = 'background: lime')"></button>
        <button class=row onclick="far.scrollIntoView({ behavior: 'smooth' })"></button>
        <div id=box class=row style="background: red; transition: background 1s" ontransitionend="log('ended')"></div>
        <div id=far style="margin-top: 3000px; height: 2000px"></div>
        <script>
          new IntersectionObserver(([e]) => e.isIntersecting && setTimeout(() => far.style.background = 'red', 100))
            .observe(far);
        </script>
        """);

    Observation faded = act(row(0));
    assertThat(color(faded, 20, 175)).isEqualTo(0x0000ff);
    assertThat(lines(faded)).containsExactly("ended");
    assertThat(faded.isSettled()).isTrue();
    assertThat(color(act(row(1)), 20, 175)).isEqualTo(0x00ff00);
    assertThat(color(act(row(2)), 20, 5)).isEqualTo(0xff0000);
  }

  @Test
  void viewTransitionThatWaitsForTimerSwallowsNoClick() throws Exception {
    show(
        """
        <button class=row onclick="document.startViewTransition(() => new Promise(go => setTimeout(go, 400)))"></button>
        <button class=row onclick="log('reached')"></button>
        """);

    for (int round = 1; round <= 3; round++) {
      assertThat(act(row(0)).isSettled()).isTrue();
      assertThat(lines(act(row(1)))).hasSize(round);
    }
  }

  @Test
  void laterTimersAreLeftForWaitAndCancelledOnesNeverRun() throws Exception {
    show(
        """
        <button class=row onclick="log('toast'); setTimeout(log, 30000, 'gone');
          clearTimeout(setTimeout(log, 100, 'cancelled'))"></button>
        <button class=row onclick="setTimeout(log, 1400, 'late')"></button>
        """);

    assertThat(lines(act(row(0)))).containsExactly("toast");
    assertThat(lines(act(row(1), Action.waitForPage()))).containsExactly("toast", "late");
  }

  @Test
  void pageThatNeverRestsIsCapturedAndMarked() throws Exception {
    app.slow("/poll", 60_000, "");
    visit(
        """
        <style>@keyframes spin { to { rotate: 1turn } } .on { animation: spin 1s infinite }</style>
        <button class=row onclick="wheel.classList.toggle('on')"></button>
        <button class=row onclick="window.t = window.t ? clearInterval(t) : setInterval(() => wheel.textContent++, 50)"></button>
        <button class=row onclick="fetch('/poll')"></button>
        <p id=wheel style="width: 50px; margin: 100px">0</p>
        """);

    for (int toggle = 0; toggle < 2; toggle++) {
      assertThat(act(row(toggle)).isSettled()).isFalse();
      assertThat(act(Action.screenshot()).isSettled()).isFalse();
      assertThat(act(row(toggle)).isSettled()).isTrue();
    }
    assertThat(act(row(2)).isSettled()).isFalse();
    assertThat(act(Action.screenshot()).isSettled()).isTrue();
  }

  @Test
  void unchangedPageGivesTheSameBytesWhileFieldHasTheFocus() throws Exception {
    show("<input class=row value=text><script>setInterval(() => {}, 100)</script>");
    Observation first = act(row(0));

    for (int shot = 0; shot < 6; shot++) {
      Thread.sleep(200); // Longer in all than a caret's blink.
      Observation again = act(shot % 2 == 0 ? Action.screenshot() : Action.move(600, 100 * shot));
      assertThat(again.png()).isEqualTo(act(Action.move(700, 700)).png());
      assertThat(again.isSettled()).isTrue();
    }
    assertThat(act(row(0)).png()).isEqualTo(first.png());
  }

  @Test
  void pageKeepsRealTimeWhateverItIsWaitedFor() throws Exception {
    show(
        """
        <script>
          // A file's default date is one that no script supplies.
          const lead = () => Date.now() - new File([], '').lastModified;
        </script>
        <button class=row onclick="const start = new File([], '').lastModified;
          setTimeout(() => log(new File([], '').lastModified - start >= 440, lead() <= 1), 450)"></button>
        """);

    assertThat(lines(act(row(0), Action.waitForPage(), row(0))))
        .containsExactly("true true", "true true");
  }

  @Test
  void pageGoesOnBetweenStepsWithFramesAnimationsAndObservers() throws Exception {
    var go = app.held("/go", "");
    visit(
        """
        <style>@keyframes fade { to { opacity: 0.5 } }</style><img hidden name=getAnimations><form name=documentElement></form>
        <div id=box class=row onanimationend="fetch('/ended')"></div>
        <div id=wheel class=row onanimationiteration="fetch('/turned')"></div>
        <button class=row onclick="setTimeout(() => fetch('/go').then(begin), 700)"></button>
        <script>
          function begin() {
            let frames = 0;
            const draw = () => ++frames < 30 ? requestAnimationFrame(draw) : fetch('/drawn');
            draw();
            box.style.animation = 'fade 1.2s';
            wheel.style.animation = 'fade .3s infinite';
            new ResizeObserver(() => fetch('/measured')).observe(box);
            requestIdleCallback(() => fetch('/idle'));
          }
        </script>
        """);
    act(row(2));

    go.countDown();

    until(
        () ->
            app.requested.containsAll(
                List.of("/drawn", "/ended", "/turned", "/measured", "/idle")));
    assertThat(act(Action.screenshot()).isSettled()).isFalse();
  }

  @Test
  void longAnimationIsShownUnderWayAndNotFinished() throws Exception {
    show(
        """
        <button class=row onclick="log('shown'); this.animate({ opacity: 0.5 }, 60000).onfinish = () => log('over')"></button>
        """);

    Observation view = act(row(0));

    assertThat(lines(view)).containsExactly("shown");
    assertThat(view.isSettled()).isFalse();
  }

  @Test
  void pollsAndQuietTickersAreNotWaitedForButWhatAnActionCausesIs() throws Exception {
    var news = new Semaphore(0);
    app.answerOneByOne("/events", news);
    app.on(
        "/save",
        exchange -> {
          news.release();
          TestSite.reply(exchange, 200, "text/plain", "saved");
        });
    app.slow("/status", 150, "");
    visit(
        """
        <button class=row onclick="(async () => { await sleep(200); log(await (await fetch('/save', { method: 'POST' })).text()) })()"></button>
        <script>
          const sleep = ms => new Promise(done => setTimeout(done, ms));
          (async () => { for (let n = 0; ; n++) await (await fetch('/events?after=' + n)).text() })();
          (async () => { for (;;) await (await fetch('/status?_=' + Date.now())).text() })();
          (async () => { for (;;) await sleep(30) })();
          setInterval(() => {}, 20);
          (function frame() { requestAnimationFrame(frame) })();
        </script>
        """);

    for (int round = 1; round <= 3; round++) {
      Observation view = act(row(0));
      assertThat(lines(view)).hasSize(round);
      assertThat(view.isSettled()).isTrue();
    }
  }

  @Test
  void messageIsFoundWhereverTheDocumentChanged() throws Exception {
    show(
        """
        <button class=row onclick="flash('<div><p><b role=alert>Deep within</b></div>')"></button>
        <button class=row onclick="flash('<i></i>'.repeat(80) + '<b role=alert>Among many</b>')"></button>
        <button class=row onclick="late.role = 'status'; setTimeout(() => late.hidden = true, 450)"></button>
        <p id=late>Made a status</p><div id=box></div>
        <script>
          function flash(html) {
            box.innerHTML = html;
            setTimeout(() => box.replaceChildren(), 450);
          }
        </script>
        """);

    List<String> messages = List.of("Deep within", "Among many", "Made a status");
    for (int index = 0; index < messages.size(); index++) {
      assertThat(act(row(index)).notes()).singleElement().asString().endsWith(messages.get(index));
    }
  }

  @Test
  void messageThatCameAndWentIsNotedOnceAndOneThatIsShownIsNot() throws Exception {
    app.page("/next", "Next");
    other.page(
        "/",
        "<p role=status id=s></p><script>onmessage = () => { s.append('In a frame');"
            + " setTimeout(() => s.hidden = true, 450) }</script>");
    visit(
        """
        <button class=row onclick="flash(document.body, '<div role=alert><b class=toast-title>Failed:</b> no room</div>')"></button>
        <button class=row onclick="flash(shadow, '<p aria-live=polite>In a closed tree</p>')"></button>
        <button class=row onclick="flash(document.body, '<p style=position:fixed;bottom:0>Only floating</p>')"></button>
        <button class=row onclick="frames[0].postMessage('', '*')"></button>
        <button class=row onclick="faint.style.opacity = 1; setTimeout(() => faint.style.opacity = 0, 450)"></button>
        <button class=row onclick="stays.textContent = stays.textContent ? '' : 'Here to stay'"></button>
        <button class=row onclick="stays.textContent = 'Moving on'; setTimeout(() => location = '/next', 450)"></button>
        <p id=stays role=status></p><p id=faint class=snackbar style="opacity: 0">Faded out</p><div id=host></div>
        <iframe src="https://other.example/"></iframe>
        <script>
          const shadow = host.attachShadow({ mode: 'closed' });
          function flash(parent, html) {
            const message = document.createRange().createContextualFragment(html).firstChild;
            parent.append(message);
            setTimeout(() => message.remove(), 450);
          }
        </script>
        """);

    List<String> messages =
        List.of("Failed: no room", "In a closed tree", "Only floating", "In a frame", "Faded out");
    for (int index = 0; index < messages.size(); index++) {
      assertThat(act(row(index)).notes())
          .singleElement()
          .asString()
          .startsWith("message_shown")
          .endsWith(messages.get(index));
    }
    assertThat(act(row(5)).notes()).isEmpty();
    assertThat(act(row(5)).notes()).isEmpty();
    assertThat(notes(act(row(6)))).contains("Moving on");
  }

  @Test
  void hugePageGivesBoundedTextAndManyImagesRender() throws Exception {
    Observation view =
        show(
            """
            <script>
              const canvas = Object.assign(document.createElement('canvas'), { width: 1000, height: 1000 });
              for (let i = 0; i < 20; i++) {
                const pen = canvas.getContext('2d');
                pen.fillStyle = `rgb(0 0 ${236 + i})`;
                pen.fillRect(0, 0, 1000, 1000);
                document.write(`<img width=50 height=50 style="float: left" src="${canvas.toDataURL()}">`);
              }
              document.write('<table style="clear: both">' + '<tr><td><a href=#>A link in one of many rows</a>'.repeat(5000));
              console.log('x'.repeat(3e7));
            </script>
            """);

    assertThat(view.text()).hasSize(Observation.MAX_TEXT);
    assertThat(color(view, 975, 25)).isEqualTo(0x0000ff);
  }
}
