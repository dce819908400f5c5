package dev.successor.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.UncheckedIOException;

/** JSON-RPC messages as bytes and text. */
final class Wire {
  static final int MAX_BYTES = 1_000_000;
  static final ObjectMapper JSON = new ObjectMapper();
  static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(JSON);

  private Wire() {}

  /** Reads one message, or throws why it is none. */
  static McpSchema.JSONRPCMessage read(byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw invalid("a message may have at most " + MAX_BYTES + " bytes");
    }
    try {
      return McpSchema.deserializeJsonRpcMessage(
          MAPPER, new String(bytes, UTF_8).replaceFirst("^\uFEFF", ""));
    } catch (IOException | RuntimeException e) {
      throw invalid("that is not one JSON-RPC message");
    }
  }

  static String write(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes an error that answers no request in particular. */
  static String error(int code, String message) {
    ObjectNode json = JSON.createObjectNode().put("jsonrpc", "2.0").putNull("id");
    json.putObject("error").put("code", code).put("message", message);
    return json.toString();
  }

  private static SuccessorException invalid(String why) {
    return new SuccessorException(ErrorCode.INVALID_INPUT, why);
  }
}
