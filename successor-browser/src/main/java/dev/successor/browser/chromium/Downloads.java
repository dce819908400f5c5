package dev.successor.browser.chromium;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.successor.api.Note;
import dev.successor.api.SuccessorException;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Event;
import dev.successor.browser.devtools.Reply;
import dev.successor.browser.network.PageResponse;
import dev.successor.internal.Daemons;
import dev.successor.internal.JsonText;
import dev.successor.internal.Text;
import dev.successor.spi.DownloadStore;
import dev.successor.spi.OfferedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Gives the run the downloads that the browser announces. The browser itself saves none: a server's
 * answer is in the JVM already, a blob is read from its page, and a data URL holds its content. So
 * the browser's rules still decide what is a download and what it is called. Thread-safe.
 */
final class Downloads implements AutoCloseable {
  private static final String EXPECTED = "a download";
  private static final int ANNOUNCING_MILLIS = 10_000;
  private static final int FINISHING_MILLIS = 20_000;
  private static final int MAX_WAITING_BYTES = 100_000_000;
  private static final int OVERHEAD_BYTES = 100_000;

  /** An answer whose download the browser has yet to announce. */
  private record Awaited(String url, CompletableFuture<String> name) {}

  /** A question to one of a tab's documents, whose answer may be a blob. */
  private record Search(Tab tab, Reply reply) {}

  private final Connection connection;
  private final Tabs tabs;
  private final Loads loads;
  private final Deadline deadline;
  private final Notes notes;
  private final Optional<DownloadStore> store;
  private final List<Awaited> awaited = new CopyOnWriteArrayList<>();
  private final Set<String> unfinished = ConcurrentHashMap.newKeySet();
  private final Semaphore room = new Semaphore(MAX_WAITING_BYTES);
  private final ExecutorService reader =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Daemons.named("successor-browser-download"),
          new ThreadPoolExecutor.DiscardPolicy());

  Downloads(
      Connection connection,
      Tabs tabs,
      Loads loads,
      Deadline deadline,
      Notes notes,
      Optional<DownloadStore> store) {
    this.connection = connection;
    this.tabs = tabs;
    this.loads = loads;
    this.deadline = deadline;
    this.notes = notes;
    this.store = store;
  }

  /** Lets a request's answer be a download, which is then waited for until {@link #forget}. */
  void expect(PausedRequest paused) {
    if (store.isPresent() && paused.isDocument()) {
      paused.allowDownload(tabs.withTopFrame(paused.frame()).isPresent());
      unfinished.add(paused.load());
    }
  }

  void forget(PausedRequest paused) {
    unfinished.remove(paused.load());
  }

  /** Answers a request with an empty file, and keeps the real one if the browser would have. */
  void receive(PausedRequest paused, PageResponse response) throws InterruptedException {
    var download = new Awaited(paused.request().url(), new CompletableFuture<>());
    String load = EXPECTED + paused.load();
    loads.routed(load);
    awaited.add(download);
    try {
      paused.fulfill(response.asEmptyAttachment()).whenDone(() -> loads.finished(paused.load()));
      if (connection.await(download.name()::isDone, ANNOUNCING_MILLIS)) {
        keep(
            OfferedFile.of(download.url(), download.name().join(), response.body().size()),
            response.body().open());
      } else {
        refuse(paused.shortUrl(), "its page may not start one");
      }
    } finally {
      awaited.remove(download);
      loads.finished(load);
    }
  }

  void on(Event event) {
    if (event.method().equals("Browser.downloadWillBegin")) {
      begin(
          event.id("/guid"), event.text("/url").split("#", 2)[0], event.text("/suggestedFilename"));
      loads.finished(EXPECTED);
    } else if (Signal.of(event).filter(signal -> signal.kind().equals("download")).isPresent()) {
      loads.announced(EXPECTED);
    }
  }

  /** Gives the downloads in progress a bounded time to end, and says if some have not. */
  Optional<Note> finish() throws InterruptedException {
    return deadline.within(FINISHING_MILLIS, unfinished::isEmpty)
        ? Optional.empty()
        : Optional.of(
            Note.of(
                Note.Kind.DOWNLOAD_REFUSED,
                "The browser was closed while it still waited for a download or a page."));
  }

  @Override
  public void close() {
    reader.shutdownNow();
  }

  private void begin(String id, String url, String name) {
    if (store.isEmpty()) {
      notes.add(
          Note.Kind.DOWNLOAD_REFUSED, "The download of " + Text.quote(name) + " was refused.");
    } else if (url.startsWith("blob:")) {
      List<Search> searches = searchFor(url);
      later(id, name, 0, () -> keepBlob(url, name, searches));
    } else if (url.startsWith("data:")) {
      later(id, name, url.length(), () -> keepData(url, name));
    } else if (awaited.stream()
        .noneMatch(each -> each.url().equals(url) && each.name().complete(name))) {
      refuse(name, "its server answered with an error, or did not mark it as a file");
    }
  }

  private void later(String id, String name, int bytes, Runnable job) {
    int weight = OVERHEAD_BYTES + bytes;
    if (!room.tryAcquire(weight)) {
      refuse(name, "too many downloads are waiting");
      return;
    }
    loads.routed(id);
    unfinished.add(id);
    reader.execute(
        () -> {
          try {
            job.run();
          } catch (IllegalArgumentException | SuccessorException e) {
            refuse(name, "its content could not be read");
          } finally {
            room.release(weight);
            unfinished.remove(id);
            loads.finished(id);
          }
        });
  }

  // The download may be in another tab or frame than the one that made the blob.
  private List<Search> searchFor(String url) {
    String expression =
        "URL[Symbol.for('successor.blob')]("
            + JsonText.of(Text.bounded(url, PausedRequest.MAX_URL))
            + ")";
    List<Search> searches = new ArrayList<>();
    for (Tab tab : tabs.newestFirst()) {
      for (World world : tab.pageWorlds()) {
        Map<String, ?> question =
            Map.of(
                "expression",
                expression,
                "uniqueContextId",
                world.uniqueId(),
                "awaitPromise",
                true,
                "silent",
                true);
        searches.add(new Search(tab, tab.send("Runtime.evaluate", question)));
      }
    }
    return searches;
  }

  private void keepBlob(String url, String name, List<Search> searches) {
    try {
      connection.await(
          () ->
              searches.stream().anyMatch(each -> blobOf(each).isPresent())
                  || searches.stream().allMatch(each -> each.reply().isDone()),
          Deadline.CALL_MILLIS);
      Search found =
          searches.stream()
              .filter(each -> blobOf(each).isPresent())
              .findFirst()
              .orElseThrow(IOException::new);
      try (var blob = new BlobStream(connection, found.tab(), blobOf(found).orElseThrow())) {
        keep(OfferedFile.of(url, name, blob.size()), blob);
      }
    } catch (IOException e) {
      refuse(name, "the page let its content go");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Optional<String> blobOf(Search search) {
    return search
        .reply()
        .result()
        .filter(answer -> !answer.has("exceptionDetails"))
        .map(answer -> answer.at("/result/objectId").textValue());
  }

  private void keepData(String url, String name) {
    int comma = url.indexOf(',');
    // A plus stands for itself here, and so does a percent sign that begins no escape.
    String escaped =
        url.substring(comma + 1).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    byte[] bytes = URLDecoder.decode(escaped, ISO_8859_1).getBytes(ISO_8859_1);
    if (url.substring(0, comma + 1).matches("(?is).*; *base64 *,")) {
      bytes = Base64.getMimeDecoder().decode(bytes);
    }
    keep(OfferedFile.of(url, name, bytes.length), new ByteArrayInputStream(bytes));
  }

  // The time that the host and its disk take is not the browser's.
  private void keep(OfferedFile file, InputStream content) {
    deadline.pause();
    try {
      String name = store.orElseThrow().keep(file, content);
      notes.add(
          Note.Kind.DOWNLOADED,
          "The download "
              + name
              + " was kept ("
              + file.size()
              + " bytes). If it is text, it can be read by that name.");
    } catch (SuccessorException e) {
      refuse(file.name(), e.getMessage());
    } finally {
      deadline.resume();
    }
  }

  private void refuse(String name, String reason) {
    notes.add(
        Note.Kind.DOWNLOAD_REFUSED,
        "The download of " + Text.quote(name) + " was not kept: " + reason + ".");
  }
}
