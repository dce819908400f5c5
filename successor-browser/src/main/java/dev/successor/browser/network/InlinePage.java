package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Origin;
import java.util.List;

/** An inline task's HTML, at the root of an origin of its own. */
final class InlinePage implements Source {
  /** A secure origin under a reserved name, which can never be anyone's real site. */
  static final Origin ORIGIN = Origin.parse("https://task.successor.invalid");

  private final String html;

  InlinePage(String html) {
    this.html = html;
  }

  /** Tells whether a URL is the page's. A form with no action adds a query to it. */
  static boolean isAt(Url url) {
    return url.origin().equals(ORIGIN) && url.path().equals("/");
  }

  @Override
  public PageResponse answer(PageRequest request, Url url) throws Refusal {
    Source.requireRead(request, "the task's page");
    return PageResponse.of(
        200,
        List.of(new Header("Content-Type", MediaTypes.HTML)),
        request.method().equals("HEAD") ? Body.EMPTY : Body.of(html.getBytes(UTF_8)));
  }
}
