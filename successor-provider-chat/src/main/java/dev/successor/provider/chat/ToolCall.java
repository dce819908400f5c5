package dev.successor.provider.chat;

/**
 * One of a message's {@code tool_calls}, which the next request must answer.
 *
 * @param arguments as the model wrote them, which may not be JSON
 */
record ToolCall(String id, String name, String arguments) {}
