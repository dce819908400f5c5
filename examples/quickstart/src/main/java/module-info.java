/** Optional: without this file, the same program runs on the class path. */
module com.example.quickstart {
  requires dev.successor.core;
  requires dev.successor.docker;
  requires dev.successor.provider.responses;
  requires dev.successor.testkit;
}
