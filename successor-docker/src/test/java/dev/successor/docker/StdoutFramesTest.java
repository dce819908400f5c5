package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StdoutFramesTest {
  @Property(seed = "1", tries = 200)
  void stdoutComesOutWholeHoweverItIsFramedAndDelivered(
      @ForAll List<byte[]> pieces, @ForAll @IntRange(min = 1, max = 50) int delivery)
      throws IOException {
    var frames = new ByteArrayOutputStream();
    var stdout = new ByteArrayOutputStream();
    for (byte[] piece : pieces) {
      frames.writeBytes(frame(1, piece));
      frames.writeBytes(frame(2, piece));
      stdout.writeBytes(piece);
    }
    var trickle =
        new ByteArrayInputStream(frames.toByteArray()) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            return super.read(buffer, offset, Math.min(length, delivery));
          }
        };

    assertThat(new StdoutFrames(trickle).readAllBytes()).isEqualTo(stdout.toByteArray());
  }

  @Test
  void onlyTheEndOfStderrIsKept() throws IOException {
    byte[] flood = ("noise ".repeat(100_000) + "last words").getBytes(UTF_8);
    var stdout = new StdoutFrames(new ByteArrayInputStream(frame(2, flood)));

    assertThat(stdout.read()).isEqualTo(-1);
    assertThat(stdout.stderrTail()).hasSize(2000).endsWith("last words");
  }

  @Test
  void frameThatIsCutAnywhereIsAnError() {
    byte[] whole = frame(1, new byte[4]);
    for (int length = 1; length < whole.length; length++) {
      var stdout = new StdoutFrames(new ByteArrayInputStream(whole, 0, length));

      assertThatThrownBy(stdout::readAllBytes).isInstanceOf(EOFException.class);
    }
  }

  private static byte[] frame(int stream, byte[] content) {
    ByteBuffer frame = ByteBuffer.allocate(8 + content.length);
    return frame.putInt(stream << 24).putInt(content.length).put(content).array();
  }
}
