package dev.successor.core.record;

import dev.successor.api.Download;
import dev.successor.internal.Require;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A download, as its reservation and its result tell of it. */
record KeptDownload(String name, Path path, String url, long size, String sha256)
    implements Download {
  private static final Pattern FILE =
      Pattern.compile("downloads/([A-Za-z0-9][A-Za-z0-9._-]{0,127})");

  static KeptDownload of(Intent.Download intent, Result.Kept result, Path folder) {
    Matcher file = FILE.matcher(intent.file());
    Require.that(file.matches(), "a download is not in the folder of downloads");
    return new KeptDownload(
        file.group(1),
        folder.resolve(intent.file()),
        intent.url(),
        intent.bytes(),
        result.sha256());
  }
}
