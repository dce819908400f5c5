package dev.successor.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.Session;
import dev.successor.api.EffectRecord;
import dev.successor.api.Outcome;
import dev.successor.api.RunState;
import dev.successor.spi.Actuator;
import dev.successor.spi.ActuatorIdentity;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.ComputerRequest;
import dev.successor.spi.DownloadStore;
import dev.successor.spi.OfferedFile;
import dev.successor.testkit.FakeActuator;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What a session does with a computer's downloads. The computer is a double, which offers them. */
class DownloadStoreTest {
  @TempDir static Path site;

  @RegisterExtension
  final SuccessorExtension extension =
      SuccessorExtension.withDoubles().withApp(site).withDownloads();

  private DownloadStore store;

  @Test
  void aStopInTheMiddleOfADownloadLeavesNoPartAndNothingUnknown(TestHost host) {
    Session session = open(host);
    InputStream stopping =
        new FilterInputStream(new ByteArrayInputStream(new byte[1 << 20])) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            if (available() == 1 << 19) {
              host.successor().stop(session.runId());
            }
            return super.read(bytes, offset, length);
          }
        };

    assertThatThrownBy(() -> store.keep(offer(1 << 20), stopping)).hasMessageContaining("stop");

    Outcome outcome = session.complete("Done.");
    assertThat(outcome.state()).isEqualTo(RunState.STOPPED);
    assertThat(outcome.effects())
        .map(EffectRecord::status)
        .containsExactly(EffectRecord.Status.NOT_RUN);
    assertThat(outcome.folder().resolve("downloads")).isEmptyDirectory();
  }

  @Test
  void aFileThatIsTooLargeOrIsNotAsOfferedIsNotKeptAndTheRunGoesOn(TestHost host) {
    Session session = open(host);

    assertThatThrownBy(() -> keep(OfferedFile.MAX_BYTES + 1L, 0))
        .hasMessageContaining("limit of 1 GB");
    assertThatThrownBy(() -> keep(5, 4)).hasMessageContaining("shorter");
    assertThatThrownBy(() -> keep(5, 6)).hasMessageContaining("longer");
    assertThat(keep(5, 5)).isEqualTo("log.bin");

    Outcome outcome = session.complete("Done.");
    assertThat(outcome.isCompleted()).isTrue();
    assertThat(outcome.folder().resolve("downloads").toFile().list()).containsExactly("log.bin");
  }

  private String keep(long offered, int sent) {
    return store.keep(offer(offered), new ByteArrayInputStream(new byte[sent]));
  }

  private static OfferedFile offer(long size) {
    return OfferedFile.of(SuccessorExtension.APP_ORIGIN + "/log", "log.bin", size);
  }

  private Session open(TestHost host) {
    FakeActuator fake = FakeActuator.create();
    Actuator offering =
        new Actuator() {
          @Override
          public ActuatorIdentity identity() {
            return fake.identity();
          }

          @Override
          public ComputerHandle allocate() {
            return fake.allocate();
          }

          @Override
          public Computer open(ComputerHandle handle, ComputerRequest request) {
            store = request.downloads().orElseThrow();
            return fake.open(handle, request);
          }

          @Override
          public void ensureGone(ComputerHandle handle) {
            fake.ensureGone(handle);
          }
        };
    return host.open(host.task("Export.").build(), host.options().actuator(offering));
  }
}
