package dev.successor.examples.institution;

import dev.successor.ActionGateway;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Task;
import dev.successor.spi.Actuator;
import java.io.PrintStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.time.InstantSource;

/** The institution approves one action, refuses a substituted one, and revokes mid-run. */
final class GatewayRun {
  private static final String PAGE =
      """
      <style>button { display: block; width: 200px; height: 50px }</style>
      <button onclick="paid.value = +paid.value + 10">Pay 10</button>
      <button onclick="paid.value = +paid.value + 9000">Pay 9,000</button>
      Paid: <output id="paid">0</output>
      """;
  static final Task TASK =
      Task.inline("Pay the fare.", PAGE).rights(InputRights.SYNTHETIC, "Our own page").build();

  private GatewayRun() {}

  static Outcome run(Path folder, Actuator browser, PrintStream out)
      throws GeneralSecurityException {
    KeyPair issuer = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    var institution = new Institution(issuer.getPublic(), 100, InstantSource.system());

    try (var successor =
            Successor.builder().home(folder).actuator(browser).authority(institution).build();
        Session session =
            successor.openUnattended(successor.prepare(TASK), folder.resolve("result"))) {
      ActionGateway payTen = successor.actionGateway(session, Action.click(100, 30));
      ActionGateway payMore = successor.actionGateway(session, Action.click(100, 80));
      var grant = new Grant("fares", Request.of(payTen), 3, Instant.now().plusSeconds(600));
      institution.admit(grant.signedBy(issuer.getPrivate()));

      institution.dispatch("fare-1", Request.of(payTen));
      out.println(payTen.execute("fare-1")); // done

      institution.dispatch("fare-2", Request.of(payTen));
      out.println(payMore.execute("fare-2")); // refused: another action under that ID

      institution.dispatch("fare-3", Request.of(payTen));
      institution.revoke("fares");
      out.println(payTen.execute("fare-3")); // refused: revoked since it was dispatched

      return session.complete("One fare is paid.");
    }
  }
}
