package dev.successor.core.report;

import dev.successor.api.JsonObject;

/** The requests of one {@code traffic} event. A URL is shown, and is never a link. */
final class Requests {
  private Requests() {}

  static long reads(JsonObject traffic) {
    return traffic.objects("requests").stream().filter(request -> !request.has("refusal")).count();
  }

  static long refusals(JsonObject traffic) {
    return traffic.objects("requests").size() - reads(traffic) + traffic.integer("more_refusals");
  }

  static void write(Html html, JsonObject traffic) {
    long refusals = refusals(traffic);
    html.open("details").open("summary");
    html.text("The page made " + Words.count(reads(traffic), "read"));
    if (refusals > 0) {
      html.text(" and ").element("strong", Words.count(refusals, "refused request"));
    }
    html.close().open("ul", "class", "requests");
    for (JsonObject request : traffic.objects("requests")) {
      html.open("li").quote(request.string("method") + " " + request.string("url")).text(" ");
      if (request.has("refusal")) {
        html.element("strong", "refused: ").element("bdi", request.string("refusal"));
      } else {
        html.text(request.integer("status") + ", " + Words.count(request.integer("bytes"), "byte"));
      }
      html.close();
    }
    if (traffic.integer("more_refusals") > 0) {
      html.element("li", Words.number(traffic.integer("more_refusals")) + " more, only counted");
    }
    html.close().close();
  }
}
