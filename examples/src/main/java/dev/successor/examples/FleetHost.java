package dev.successor.examples;

import dev.successor.Journals;
import dev.successor.Successor;
import dev.successor.kubernetes.KubernetesBrowser;
import java.nio.file.Path;
import javax.sql.DataSource;

/** One of many hosts that share a journal and run their browsers as pods. */
final class FleetHost {
  private FleetHost() {}

  static Successor build(Path home, DataSource pool, String image) {
    var browser =
        KubernetesBrowser.of("successor", image) // NAME@sha256:DIGEST
            .withNodeSelector("pool", "browsers")
            .withToleration("pool=browsers:NoSchedule");
    return Successor.builder()
        .home(home)
        .journal(Journals.postgres(pool))
        .actuator(browser)
        .build();
  }
}
