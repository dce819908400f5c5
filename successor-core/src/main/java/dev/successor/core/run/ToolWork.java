package dev.successor.core.run;

import dev.successor.core.host.HostPart;
import dev.successor.spi.Conversation;

/** How a conversation carries out its model's tool calls, on the host's end of its own run. */
@FunctionalInterface
public interface ToolWork {
  /** Returns the step that is taken before each of the model's turns. */
  HostPart.Step of(Conversation conversation, HostedRun run);
}
