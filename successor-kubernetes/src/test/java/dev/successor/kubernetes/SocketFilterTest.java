package dev.successor.kubernetes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the filter in an interpreter, to cover the machines and calls that no node here makes. */
class SocketFilterTest {
  private static final int AMD64 = 0xc000003e;
  private static final int AF_INET = 2;
  private static final ByteBuffer PROGRAM =
      ByteBuffer.wrap(HexFormat.of().parseHex(SocketFilter.hex())).order(LITTLE_ENDIAN);

  @ParameterizedTest
  @CsvSource({"0xc000003e, 41, 53", "0xc00000b7, 198, 199"})
  void refusesEverySocketButAUnixOneAndIoUringAndNothingElse(long machine, int socket, int pair) {
    assertThat(IntStream.range(0, 1024).filter(call -> !allows((int) machine, call, AF_INET)))
        .containsExactly(socket, pair, 425, 426, 427);
    for (int call : new int[] {socket, pair}) {
      assertThat(IntStream.range(0, 256).filter(family -> allows((int) machine, call, family)))
          .containsExactly(1);
      assertThat(allows((int) machine, call, 1L << 32 | AF_INET))
          .as("the kernel reads only the family's low half")
          .isFalse();
    }
  }

  @Test
  void refusesEveryX32Call() {
    assertThat(IntStream.range(0, 1024).filter(call -> allows(AMD64, 1 << 30 | call, 1))).isEmpty();
  }

  /** These are i386, 32-bit Arm and RISC-V. */
  @ParameterizedTest
  @ValueSource(ints = {0x40000003, 0x40000028, 0xc00000f3})
  void refusesEveryCallOfAnotherArchitecture(int machine) {
    assertThat(IntStream.range(0, 1024).filter(call -> allows(machine, call, 1))).isEmpty();
  }

  private static boolean allows(int machine, int call, long firstArgument) {
    ByteBuffer data = ByteBuffer.allocate(64).order(LITTLE_ENDIAN);
    data.putInt(call).putInt(machine).putLong(0).putLong(firstArgument);
    int loaded = 0;
    for (int at = 0; ; at += 8) {
      int operand = PROGRAM.getInt(at + 4);
      int ifTrue = 8 * Byte.toUnsignedInt(PROGRAM.get(at + 2));
      int ifFalse = 8 * Byte.toUnsignedInt(PROGRAM.get(at + 3));
      switch (PROGRAM.getShort(at)) {
        case 0x20 -> loaded = data.getInt(operand);
        case 0x15 -> at += loaded == operand ? ifTrue : ifFalse;
        case 0x35 -> at += Integer.compareUnsigned(loaded, operand) >= 0 ? ifTrue : ifFalse;
        case 0x06 -> {
          assertThat(operand).isIn(0x7fff0000, 0x5000d);
          return operand == 0x7fff0000;
        }
        default -> throw new AssertionError("an unknown instruction at " + at);
      }
    }
  }
}
