package dev.successor.api;

import java.nio.file.Path;

/** A download that a run kept. Successor implements this, and may add methods. */
public interface Download {
  /** Returns its safe name in {@code downloads/}, by which a model reads it. */
  String name();

  /** Returns the file. Its content came from a page, and is untrusted. */
  Path path();

  /** Returns where it came from. Of a data URL, only the media type is kept. */
  String url();

  /** Returns its size in bytes. */
  long size();

  /** Returns the SHA-256 that the record has for it. */
  String sha256();
}
