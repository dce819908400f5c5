package dev.successor.provider;

/** How a protocol reports tokens. Later releases may add formats. */
public enum UsageFormat {
  /** OpenAI's Responses API. */
  RESPONSES,
  /** OpenAI's Chat Completions, and the servers that follow it. */
  CHAT_COMPLETIONS,
  /** Anthropic's Messages API. */
  MESSAGES,
  /** Gemini's {@code generateContent}. Thoughts count as output. */
  GEMINI
}
