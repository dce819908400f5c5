package dev.successor.jobs.studio;

import dev.successor.api.JsonObject;
import java.util.function.Function;
import java.util.function.Supplier;

/** What is served at one path. Only a file that ships in the jar can do without the token. */
public final class Route {
  final String method;
  final boolean needsToken;
  final Function<Request, Response> handler;

  private Route(String method, boolean needsToken, Function<Request, Response> handler) {
    this.method = method;
    this.needsToken = needsToken;
    this.handler = handler;
  }

  /** Answers a GET that bears the token. */
  public static Route report(Supplier<JsonObject> report) {
    return new Route("GET", /* needsToken= */ true, request -> Response.json(200, report.get()));
  }

  /** Answers a POST that bears the token. */
  public static Route action(Function<Request, Response> handler) {
    return new Route("POST", /* needsToken= */ true, handler);
  }

  /** Answers any GET with a file from the jar. */
  public static Route file(String mediaType, String text) {
    return new Route("GET", /* needsToken= */ false, request -> new Response(200, mediaType, text));
  }
}
