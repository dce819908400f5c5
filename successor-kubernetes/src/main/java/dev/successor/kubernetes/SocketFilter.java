package dev.successor.kubernetes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * The seccomp program that leaves a pod no socket but a Unix one. Families are allowed by name and
 * not refused by name, since VSOCK, SMC, RDS and others also lead off the machine.
 */
final class SocketFilter {
  private static final int LOAD = 0x20;
  private static final int JUMP_IF_EQUAL = 0x15;
  private static final int JUMP_IF_AT_LEAST = 0x35;
  private static final int RETURN = 0x06;

  // Offsets in the kernel's seccomp_data. Both machines put an argument's low half first.
  private static final int CALL = 0;
  private static final int ARCHITECTURE = 4;
  private static final int FIRST_ARGUMENT = 16;

  private static final Instruction ALLOW = new Instruction(RETURN, 0, 0, 0x7fff_0000);
  private static final Instruction REFUSE_WITH_EACCES =
      new Instruction(RETURN, 0, 0, 0x5_0000 | 13);

  private static final int AF_UNIX = 1;
  private static final int FIRST_X32_CALL = 0x4000_0000;
  // Setup, enter and register, on every machine. A ring can open a socket with no system call.
  private static final List<Integer> IO_URING_CALLS = List.of(425, 426, 427);

  private enum Machine {
    AMD64(0xc000_003e, 41, 53),
    ARM64(0xc000_00b7, 198, 199);

    final int architecture;
    final int socket;
    final int socketPair;

    Machine(int architecture, int socket, int socketPair) {
      this.architecture = architecture;
      this.socket = socket;
      this.socketPair = socketPair;
    }
  }

  /** One instruction of classic BPF. A jump skips so many of those that follow. */
  private record Instruction(int code, int skipIfTrue, int skipIfFalse, int operand) {}

  private SocketFilter() {}

  /** Returns the program as the kernel reads it, in hex. */
  static String hex() {
    List<Instruction> program = new ArrayList<>(List.of(load(ARCHITECTURE)));
    for (Machine machine : Machine.values()) {
      program.addAll(when(JUMP_IF_EQUAL, machine.architecture, rules(machine)));
    }
    // A 64-bit process can make 32-bit calls too, whose numbers mean something else.
    program.add(REFUSE_WITH_EACCES);

    ByteBuffer bytes = ByteBuffer.allocate(8 * program.size()).order(ByteOrder.LITTLE_ENDIAN);
    for (Instruction next : program) {
      bytes.putShort((short) next.code()).put((byte) next.skipIfTrue());
      bytes.put((byte) next.skipIfFalse()).putInt(next.operand());
    }
    return HexFormat.of().formatHex(bytes.array());
  }

  private static List<Instruction> rules(Machine machine) {
    List<Instruction> unixOnly = new ArrayList<>(List.of(load(FIRST_ARGUMENT)));
    unixOnly.addAll(when(JUMP_IF_EQUAL, AF_UNIX, List.of(ALLOW)));
    unixOnly.add(REFUSE_WITH_EACCES);

    List<Instruction> rules = new ArrayList<>(List.of(load(CALL)));
    rules.addAll(when(JUMP_IF_AT_LEAST, FIRST_X32_CALL, List.of(REFUSE_WITH_EACCES)));
    for (int call : IO_URING_CALLS) {
      rules.addAll(when(JUMP_IF_EQUAL, call, List.of(REFUSE_WITH_EACCES)));
    }
    rules.addAll(when(JUMP_IF_EQUAL, machine.socket, unixOnly));
    rules.addAll(when(JUMP_IF_EQUAL, machine.socketPair, unixOnly));
    rules.add(ALLOW);
    return rules;
  }

  /** Guards a block, which must end by returning, with a test of what was last loaded. */
  private static List<Instruction> when(int test, int operand, List<Instruction> block) {
    List<Instruction> guarded = new ArrayList<>(block);
    guarded.add(0, new Instruction(test, 0, block.size(), operand));
    return guarded;
  }

  private static Instruction load(int offset) {
    return new Instruction(LOAD, 0, 0, offset);
  }
}
