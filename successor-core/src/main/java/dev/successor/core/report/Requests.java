package dev.successor.core.report;

import dev.successor.core.record.RunEvent;

/** The requests of one {@code traffic} event. A URL is shown, and is never a link. */
final class Requests {
  private Requests() {}

  static void write(Html html, RunEvent.Traffic traffic) {
    long reads = traffic.requests().stream().filter(each -> each.refusal().isEmpty()).count();
    long refusals = traffic.requests().size() - reads + traffic.moreRefusals();
    html.open("details").open("summary");
    html.text("The page made " + Words.count(reads, "read"));
    if (refusals > 0) {
      html.text(" and ").element("strong", Words.count(refusals, "refused request"));
    }
    html.close().open("ul", "class", "requests");
    for (RunEvent.Fetch request : traffic.requests()) {
      html.open("li").quote(request.method() + " " + request.url()).text(" ");
      if (request.refusal().isPresent()) {
        html.element("strong", "refused: ").element("bdi", request.refusal().get());
      } else {
        html.text(
            request.status().orElse(0) + ", " + Words.count(request.bytes().orElse(0L), "byte"));
      }
      html.close();
    }
    if (traffic.moreRefusals() > 0) {
      html.element("li", Words.number(traffic.moreRefusals()) + " more, only counted");
    }
    html.close().close();
  }
}
