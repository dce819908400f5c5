package dev.successor.browser.network;

/** Where the answers for some URLs come from. Thread-safe. */
interface Source {
  /** Answers a request for one of this source's URLs, in a bounded time. */
  PageResponse answer(PageRequest request, Url url) throws Refusal, InterruptedException;

  /** Refuses any request but a GET or a HEAD. */
  static void requireRead(PageRequest request, String what) throws Refusal {
    if (!request.isGetOrHead()) {
      throw Refusal.forbidden(what + " takes only GET and HEAD");
    }
  }
}
