package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Writes version 3 of llama.cpp's model format, with tensors of 32-bit floats. */
final class GgufFile {
  private static final int ALIGNMENT = 32;
  private static final int ARRAY = 9;

  /** The dimensions run from the innermost. */
  private record Tensor(List<Integer> dimensions, IntToDoubleFunction value) {
    int size() {
      return dimensions.stream().reduce(1, (a, b) -> a * b);
    }
  }

  private final Map<String, Object> settings = new LinkedHashMap<>();
  private final Map<String, Tensor> tensors = new LinkedHashMap<>();
  private final ByteBuffer out = ByteBuffer.allocate(1_000_000).order(ByteOrder.LITTLE_ENDIAN);

  /** Sets an integer, a float, a boolean, a string or a list of one of those. */
  GgufFile set(String name, Object value) {
    settings.put(name, value);
    return this;
  }

  /** Adds a tensor whose size is a multiple of eight, so that the next one is aligned too. */
  GgufFile tensor(String name, IntToDoubleFunction value, Integer... dimensions) {
    tensors.put(name + ".weight", new Tensor(List.of(dimensions), value));
    return this;
  }

  Path write(Path file) throws IOException {
    out.put("GGUF".getBytes(UTF_8)).putInt(3).putLong(tensors.size()).putLong(settings.size());
    settings.forEach(
        (name, value) -> {
          put(name);
          out.putInt(typeOf(value, /* inList= */ false));
          put(value);
        });
    long offset = 0;
    for (Map.Entry<String, Tensor> entry : tensors.entrySet()) {
      put(entry.getKey());
      out.putInt(entry.getValue().dimensions.size());
      entry.getValue().dimensions.forEach(out::putLong);
      out.putInt(0).putLong(offset);
      offset += (long) Float.BYTES * entry.getValue().size();
    }
    out.put(new byte[Math.floorMod(-out.position(), ALIGNMENT)]);
    for (Tensor tensor : tensors.values()) {
      IntStream.range(0, tensor.size())
          .forEach(i -> out.putFloat((float) tensor.value.applyAsDouble(i)));
    }
    return Files.write(file, Arrays.copyOf(out.array(), out.position()));
  }

  /** A setting's integer is unsigned, and a list's is signed. */
  private static int typeOf(Object value, boolean inList) {
    return Map.of(Integer.class, inList ? 5 : 4, Float.class, 6, Boolean.class, 7, String.class, 8)
        .getOrDefault(value.getClass(), ARRAY);
  }

  private void put(Object value) {
    if (value instanceof List<?> list) {
      out.putInt(typeOf(list.get(0), /* inList= */ true)).putLong(list.size());
      list.forEach(this::put);
    } else if (value instanceof String text) {
      out.putLong(text.getBytes(UTF_8).length).put(text.getBytes(UTF_8));
    } else if (value instanceof Float number) {
      out.putFloat(number);
    } else if (value instanceof Boolean flag) {
      out.put((byte) (flag ? 1 : 0));
    } else {
      out.putInt((Integer) value);
    }
  }
}
