package dev.successor.browser.network;

import java.util.Locale;

/**
 * The media types of a folder's files. The JDK's table varies by release and platform, and lacks
 * types without which a browser will not run modules or WebAssembly.
 */
public final class MediaTypes {
  static final String HTML = "text/html; charset=utf-8";
  static final String UNKNOWN = "application/octet-stream";
  private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";

  private MediaTypes() {}

  /** Returns the type that a browser gives a chosen file, which is empty if it knows none. */
  public static String ofUpload(String fileName) {
    String type =
        switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
          case "md" -> "text/markdown";
          case "tsv" -> "text/tab-separated-values";
          case "ics" -> "text/calendar";
          case "gz", "tgz" -> "application/gzip";
          case "doc" -> "application/msword";
          case "xls" -> "application/vnd.ms-excel";
          case "docx" -> OFFICE + "wordprocessingml.document";
          case "xlsx" -> OFFICE + "spreadsheetml.sheet";
          case "pptx" -> OFFICE + "presentationml.presentation";
          case "odt" -> "application/vnd.oasis.opendocument.text";
          case "ods" -> "application/vnd.oasis.opendocument.spreadsheet";
          case "tif", "tiff" -> "image/tiff";
          default -> of(fileName);
        };
    return type.equals(UNKNOWN) ? "" : type.replace("; charset=utf-8", "");
  }

  static String of(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String extension = dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    return switch (extension) {
      case "html", "htm" -> HTML;
      case "js", "mjs", "cjs" -> "text/javascript; charset=utf-8";
      case "css", "csv" -> "text/" + extension + "; charset=utf-8";
      case "txt", "md", "yaml", "yml" -> "text/plain; charset=utf-8";
      case "vtt" -> "text/vtt";
      case "json", "map" -> "application/json";
      case "webmanifest" -> "application/manifest+json";
      case "xhtml" -> "application/xhtml+xml";
      case "pdf", "wasm", "xml", "zip" -> "application/" + extension;
      case "apng", "avif", "bmp", "gif", "png", "webp" -> "image/" + extension;
      case "jpg", "jpeg" -> "image/jpeg";
      case "svg" -> "image/svg+xml";
      case "ico" -> "image/x-icon";
      case "otf", "ttf", "woff", "woff2" -> "font/" + extension;
      case "flac", "ogg", "wav" -> "audio/" + extension;
      case "mp3" -> "audio/mpeg";
      case "mp4", "webm" -> "video/" + extension;
      default -> UNKNOWN;
    };
  }
}
