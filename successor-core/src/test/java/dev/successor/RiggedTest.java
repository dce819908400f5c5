package dev.successor;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a rig of its own. */
@Timeout(120)
abstract class RiggedTest {
  @TempDir Path folder;
  Rig rig;

  @BeforeEach
  final void setUpRig() {
    rig = newRig();
  }

  Rig newRig() {
    return new Rig(folder);
  }

  @AfterEach
  final void closeRig() {
    rig.close();
  }
}
