package dev.successor.provider.visionjson;

/** The request field that caps a reply. No one field suits every server, and some refuse both. */
public enum TokenCapField {
  /** {@code max_tokens}, the only one that Ollama heeds. */
  MAX_TOKENS,
  /** {@code max_completion_tokens}, the only one that OpenAI's reasoning models take. */
  MAX_COMPLETION_TOKENS
}
