package dev.successor.provider;

import dev.successor.core.provider.Endpoint;
import java.net.URI;

/** Where an exchange sends its requests, and by which route. */
record Destination(Endpoint endpoint, URI url, Route route) {
  @Override
  public String toString() {
    return url + route.describe();
  }
}
