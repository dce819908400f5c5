package dev.successor.browser.network;

import dev.successor.api.JsonObject;
import dev.successor.api.Origin;
import dev.successor.internal.Require;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.Traffic;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * Decides, answers and records every request of one computer's pages. Thread-safe. It starts no
 * thread and loads no HTTP or TLS code until a request needs them.
 */
public final class Router implements AutoCloseable {
  private static final int MAX_URL_LENGTH = 65_536;

  private final Traffic traffic;
  private final Transport transport;
  private final Routes routes;
  private final Allowance sockets;
  private final String startUrl;

  /**
   * Makes the router for one computer.
   *
   * @throws dev.successor.api.SuccessorException if a site's folder is missing, or nothing serves
   *     the task's start URL
   */
  public Router(ComputerRequest computer) {
    this(computer, new SystemNetwork(), UnaryOperator.identity());
  }

  /** Makes a router on a network of the caller's, with each of the usual limits adjusted. */
  Router(ComputerRequest computer, Network network, UnaryOperator<Limits> adjust) {
    traffic = computer.traffic();
    transport = new Transport(network);
    routes = new Routes(computer, transport, adjust);
    sockets = new Allowance(adjust.apply(Limits.SOCKETS));
    startUrl = computer.task().startUrl().orElse(InlinePage.ORIGIN + "/");
    Require.that(
        allowsPage(startUrl),
        "start_url is not in allowed_urls, and no site has its origin; list it, or add a site for "
            + Origin.of(startUrl).orElseThrow());
  }

  /** Returns the rules and limits that shape a run, for its manifest. */
  public static JsonObject settings() {
    return JsonObject.builder()
        .put("inline_origin", InlinePage.ORIGIN.toString())
        .put("max_url_length", MAX_URL_LENGTH)
        .put("listed_urls", Limits.LISTED.toJson())
        .put("public_origins", Limits.PUBLIC.toJson())
        .put("folders_and_servers", Limits.HOSTED.toJson())
        .put("sockets", Limits.SOCKETS.toJson())
        .put("max_open_sockets_and_streams", Transport.MAX_OPEN)
        .put("writes", Limits.WRITES.toJson())
        .put("writes_with_files", Limits.UPLOADS.toJson())
        .put("downloads", Limits.DOWNLOADS.toJson())
        .build();
  }

  /** Returns the URL of the task's first page. */
  public String startUrl() {
    return startUrl;
  }

  /** Tells whether a tab may go to a URL. It records nothing. */
  public boolean allowsPage(String url) {
    return Url.parse(url).flatMap(routes::find).isPresent();
  }

  /** Tells whether any site takes writes. */
  public boolean takesWrites() {
    return routes.takesWrites();
  }

  /** Says how to lend a server whose own address a URL has, if it has one's. */
  public Optional<String> adviceOn(String url) {
    return Url.parse(url).flatMap(routes::adviceOn);
  }

  /**
   * Answers or refuses a request, and records which. It blocks for at most a minute, not counting
   * time spent in {@link Traffic#reserve}. The caller closes the answer.
   */
  public PageResponse serve(PageRequest request) throws InterruptedException {
    Optional<Url> url = Url.parse(request.url());
    Optional<Source> source = url.flatMap(routes::find);
    // Two requests are the browser's own doing, reach nothing, and so are no part of the record.
    boolean isForServer = source.filter(ServerSite.class::isInstance).isPresent();
    if (isForServer ? request.isPreflightToResumeEvents() : request.isPreflight()) {
      return Cors.agree(request);
    }
    if (request.isGetOrHead()
        && source.isEmpty()
        && url.filter(routes::isUnaskedIcon).isPresent()) {
      return PageResponse.empty(204);
    }
    try {
      Url checked = url.orElseThrow(Router::unusableUrl);
      return answer(
          request, checked, source.orElseThrow(() -> Refusal.forbidden(routes.whyNot(checked))));
    } catch (Refusal refusal) {
      if (!refusal.isRecorded()) {
        traffic.refused(request.method(), request.url(), refusal.reason());
      }
      return refusal.toResponse().plusHeaders(Cors.grant(request));
    } catch (InterruptedException e) {
      if (!request.isWrite()) {
        traffic.refused(request.method(), request.url(), "the run ended before the answer came");
      }
      throw e;
    }
  }

  /**
   * Opens a WebSocket, or records why not. It blocks as {@link #serve} does.
   *
   * @param handshake a GET of a ws or wss URL, whose {@code Origin} the page had no say in
   */
  public SiteSocket connect(PageRequest handshake) throws SocketRefused, InterruptedException {
    try {
      Url url =
          Url.parse(handshake.url().replaceFirst("^ws", "http")).orElseThrow(Router::unusableUrl);
      requireSendable(handshake, url);
      return routes
          .serverOfSocket(url, handshake.header("Origin").flatMap(Origin::of))
          .connect(handshake, url, sockets);
    } catch (Refusal refusal) {
      if (!refusal.isRecorded()) {
        traffic.refused(handshake.method(), handshake.url(), refusal.reason());
      }
      throw new SocketRefused(refusal.reason());
    }
  }

  /** Returns the origins of the host's folders and servers, whose pages may do more than read. */
  public Set<Origin> hostsOrigins() {
    return routes.hostsOrigins();
  }

  /** Ends the requests, sockets and streams in progress, and refuses all later ones. */
  @Override
  public void close() {
    transport.close();
  }

  private void requireSendable(PageRequest request, Url url) throws Refusal {
    transport.requireOpen();
    if (request.url().length() > MAX_URL_LENGTH) {
      throw Refusal.forbidden("the URL is longer than " + MAX_URL_LENGTH + " characters");
    }
    // A browser escapes all else, and a raw space or line break would split the request line.
    if (!url.target().chars().allMatch(c -> c > ' ' && c <= '~')) {
      throw unusableUrl();
    }
  }

  private PageResponse answer(PageRequest request, Url url, Source source)
      throws Refusal, InterruptedException {
    requireSendable(request, url);
    PageResponse response = source.answer(request, url);
    if (response.body().size() > Limits.HOSTED.bodyBytes()
        && !request.interest().keeping().keeps(response)) {
      response.close();
      throw Refusal.failed("the answer is too large for a page, and is no download");
    }
    // The task's page is not a read: the permit already binds it.
    if (!(source instanceof InlinePage)) {
      Body body = response.body();
      BiConsumer<String, Long> record =
          (sha256, size) ->
              traffic.read(request.method(), request.url(), response.status(), size, sha256);
      body.stream()
          .ifPresentOrElse(
              stream -> stream.whenClosed(record), () -> record.accept(body.sha256(), body.size()));
    }
    return isShared(source, request) ? response.plusHeaders(Cors.grant(request)) : response;
  }

  /**
   * Tells whether a page of another origin may read a source's answer. What is fetched without
   * credentials is anyone's, the host's files are for the host's pages, and a server decides for
   * itself.
   */
  private boolean isShared(Source source, PageRequest request) {
    if (source instanceof FolderSite) {
      return request.header("Origin").flatMap(Origin::of).filter(routes::isHostsOwn).isPresent();
    }
    return source instanceof ReadBroker || source instanceof PublicSite;
  }

  private static Refusal unusableUrl() {
    return Refusal.forbidden("the URL is not plain http or https, or it names a user");
  }
}
