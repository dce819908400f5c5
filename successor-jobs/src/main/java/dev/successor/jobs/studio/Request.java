package dev.successor.jobs.studio;

import com.sun.net.httpserver.Headers;
import dev.successor.api.JsonObject;

/** A request that has passed the server's checks. */
public record Request(Headers headers, JsonObject body) {}
