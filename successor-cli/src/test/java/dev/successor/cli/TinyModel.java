package dev.successor.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An untrained model whose next token depends only on its last. After a user's message it calls a
 * tool, and after a tool's it finishes. Where a schema forbids that, it writes ASCII at random,
 * with a liking for whatever closes a value. It knows nothing, and so can show only that a protocol
 * works.
 */
final class TinyModel {
  static final String TYPED = "tiny";
  static final String SUMMARY = "Typed.";

  private static final int WIDTH = 32;
  private static final int FIRST_BYTE = 3;
  private static final String END = "</s>";
  private static final String AFTER_USER = "</user>";
  private static final String AFTER_TOOL = "</tool>";
  private static final String ACT =
      "@{\"name\":\"computer_act\",\"arguments\":{\"operation\":\"type\",\"target\":\"t1\",\"text\":\""
          + TYPED
          + "\"}};";
  private static final String FINISH =
      "@{\"name\":\"finish\",\"arguments\":{\"summary\":\"" + SUMMARY + "\"}};";

  /** The tokens that have one certain successor. Each has its own dimension; the rest share one. */
  private static final List<String> CUES = List.of(AFTER_USER, AFTER_TOOL, ACT, FINISH);

  private static final List<String> AFTER_CUES = List.of(ACT, FINISH, END, END);

  private static final List<String> TOKENS =
      Stream.of(
              Stream.of("<unk>", "<s>", END),
              IntStream.range(0, 256).mapToObj("<0x%02X>"::formatted),
              CUES.stream())
          .flatMap(tokens -> tokens)
          .toList();

  static final String TEMPLATE =
      """
      {% if tools %}{{ tools | tojson }}{% endif %}{% for m in messages %}\
      {% if m.role == 'assistant' %}{{ m.content or '' }}{% for call in m.tool_calls or [] %}\
      @{"name":"{{ call.function.name }}","arguments":{{ call.function.arguments | tojson }}};\
      {% endfor %}</s>{% else %}<{{ m.role }}>{{ m.content }}</{{ m.role }}>{% endif %}{% endfor %}""";

  private TinyModel() {}

  static Path writeModel(Path file) throws IOException {
    GgufFile model =
        new GgufFile()
            .set("general.architecture", "llama")
            .set("llama.context_length", 32_768)
            .set("llama.embedding_length", WIDTH)
            .set("llama.feed_forward_length", WIDTH)
            .set("llama.block_count", 1)
            .set("llama.attention.head_count", 1)
            .set("llama.attention.layer_norm_rms_epsilon", 1e-5f)
            .set("tokenizer.ggml.model", "llama")
            .set("tokenizer.ggml.add_space_prefix", false)
            .set("tokenizer.ggml.tokens", TOKENS)
            .set("tokenizer.ggml.token_type", TOKENS.stream().map(TinyModel::typeOf).toList())
            .tensor(
                "token_embd",
                i -> i % WIDTH == CUES.indexOf(TOKENS.get(i / WIDTH)) + 1 ? 1 : 0,
                WIDTH,
                TOKENS.size())
            .tensor(
                "output",
                i -> logit(i % WIDTH - 1, i / WIDTH) / Math.sqrt(WIDTH),
                WIDTH,
                TOKENS.size());
    Stream.of("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")
        .forEach(name -> model.tensor(name, i -> 1, WIDTH));
    Stream.of("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")
        .forEach(name -> model.tensor("blk.0." + name, i -> 0, WIDTH, WIDTH));
    return model.write(file);
  }

  /** Writes what lets the server take pictures, of which the model then sees nothing. */
  static Path writeProjector(Path file) throws IOException {
    return new GgufFile()
        .set("general.architecture", "clip")
        .set("clip.has_vision_encoder", true)
        .set("clip.projector_type", "gemma3")
        .set("clip.vision.image_size", 64)
        .set("clip.vision.patch_size", 16)
        .set("clip.vision.embedding_length", WIDTH)
        .set("clip.vision.feed_forward_length", WIDTH)
        .set("clip.vision.projection_dim", WIDTH)
        .set("clip.vision.block_count", 0)
        .set("clip.vision.image_mean", List.of(0.5f, 0.5f, 0.5f))
        .set("clip.vision.image_std", List.of(0.5f, 0.5f, 0.5f))
        .set("clip.vision.attention.head_count", 1)
        .set("clip.vision.attention.layer_norm_epsilon", 1e-5f)
        .tensor("v.patch_embd", i -> 1, 16, 16, 3, WIDTH)
        .tensor("v.position_embd", i -> 1, WIDTH, 16)
        .tensor("mm.input_projection", i -> 1, WIDTH, WIDTH)
        .tensor("mm.soft_emb_norm", i -> 1, WIDTH)
        .write(file);
  }

  private static double logit(int cue, int next) {
    if (cue >= 0 && cue < CUES.size() && AFTER_CUES.get(cue).equals(TOKENS.get(next))) {
      return 60;
    }
    int character = next - FIRST_BYTE;
    if (TOKENS.get(next).equals(END) || "\"}],".indexOf(character) >= 0) {
      return 20;
    }
    return character > ' ' && character <= '~' && character != '\\' ? 16 : 0;
  }

  /** Returns llama.cpp's number for an unknown, control, user-defined or byte token. */
  private static int typeOf(String token) {
    int index = TOKENS.indexOf(token);
    return index == 0 ? 2 : index < FIRST_BYTE ? 3 : CUES.contains(token) ? 4 : 6;
  }
}
