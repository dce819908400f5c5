package dev.successor.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.WholeText;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.Optional;

/**
 * A whole text as it was at one moment, in pages that join to give exactly that text.
 *
 * @param subject what it is the text of
 */
record Pages(String subject, WholeText whole) {
  // With its escapes, a page of ordinary text stays under the 8 KB that some clients show inline.
  private static final int PAGE_LENGTH = 6000;

  /** Returns a page, counting from 1. */
  ToolResult page(int number) {
    String all = whole.text();
    int length = Text.length(all);
    int pages = Math.max(1, (length + PAGE_LENGTH - 1) / PAGE_LENGTH);
    Require.inRange("page", number, 1, pages);
    int from = all.offsetByCodePoints(0, (number - 1) * PAGE_LENGTH);
    String text = Text.bounded(all.substring(from), PAGE_LENGTH);
    ObjectNode json =
        Results.JSON
            .createObjectNode()
            .put("text", text)
            .put("page", number)
            .put("pages", pages)
            .put("characters", length)
            .put("truncated", whole.isTruncated());
    return ToolResult.view(
        ToolResult.lines(
            "[text of "
                + subject
                + ": "
                + length
                + " characters, page "
                + number
                + " of "
                + pages
                + "]",
            Results.quote(text),
            number < pages ? "[more: computer_read with page " + (number + 1) + "]" : "",
            whole.isTruncated()
                ? "[cut: there is more than could be read, so do not type this back]"
                : ""),
        json,
        Optional.empty());
  }
}
