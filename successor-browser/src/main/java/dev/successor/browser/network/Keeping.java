package dev.successor.browser.network;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Whether the answer to a request would be kept as a download, and not given to the page. */
public enum Keeping {
  /** It is a part of a page, or the run keeps no downloads. */
  NEVER,
  /** It is a frame's next document, unless a browser would save it. */
  IF_FILE,
  /** It is a tab's next document, unless a browser with no viewer for PDFs would save it. */
  IF_FILE_OR_PDF,
  /** A link has asked for it to be saved. */
  ALWAYS;

  private static final Pattern SHOWN =
      Pattern.compile(
          "|\\*/\\*|unknown/unknown|application/unknown|multipart/.*|(audio|video)/.*"
              + "|text/(?!(x-)?(csv|v?calendar|v?card|vcf)$|(comma|tab)-separated-values$|(tsv|rtf|ldif|qif|ofx|directory)$).*"
              + "|image/(a?png|p?jpe?g|gif|webp|avif|bmp|x-icon|vnd.microsoft.icon|svg\\+xml)"
              + "|application/((.*\\+)?json|(xhtml\\+|rss\\+|atom\\+)?xml|(x-)?javascript|ecmascript)");

  /** Tells whether an answer is a download. */
  public boolean keeps(PageResponse response) {
    if (this == NEVER || !Set.of(200, 201, 202, 203).contains(response.status())) {
      return false;
    }
    String type = firstWord(response, "Content-Type");
    return this == ALWAYS
        || isAttachment(response)
        || (type.equals("application/pdf")
            ? this == IF_FILE_OR_PDF
            : !SHOWN.matcher(type).matches());
  }

  /** Tells whether a server says that its answer is a file to save. Any word but inline does. */
  public static boolean isAttachment(PageResponse response) {
    return firstWord(response, "Content-Disposition").matches("(?!inline$)[\\w-]++");
  }

  private static String firstWord(PageResponse response, String header) {
    return response.header(header).orElse("").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }
}
