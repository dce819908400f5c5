package dev.successor.spi;

import java.io.InputStream;

/**
 * Where a run keeps its downloads. The session implements it and a computer calls it, from any
 * thread.
 */
public interface DownloadStore {
  /**
   * Keeps a file, and returns the safe name that it got. Blocks while the host's authority is asked
   * and the content is written. The caller closes the stream.
   *
   * @param content exactly as many bytes as the file's size; each read must end in a bounded time
   * @throws dev.successor.api.SuccessorException if nothing was kept; the message says why
   */
  String keep(OfferedFile file, InputStream content);
}
