package dev.successor.browser.network;

import java.util.regex.Pattern;

/**
 * Nothing here follows a redirect. A site's goes to the browser, whose next request is routed and
 * checked like any other.
 */
final class Redirects {
  private static final Pattern OTHER_SCHEME = Pattern.compile("(?i)(?!https?:)[^/?#:]*+:");

  private Redirects() {}

  static boolean isRedirect(PageResponse response) {
    return response.status() / 100 == 3 && response.header("Location").isPresent();
  }

  /** Refuses a redirect that would not come back to the router, such as one to a file. */
  static void check(PageResponse response) throws Refusal {
    if (isRedirect(response)
        && response.headers().stream()
            .filter(header -> header.is("Location"))
            .anyMatch(header -> OTHER_SCHEME.matcher(header.value()).lookingAt())) {
      throw Refusal.forbidden("the answer redirects to a URL that is not http or https");
    }
  }
}
