package dev.successor.core.decider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.core.provider.Wire;
import dev.successor.provider.Exchange;
import dev.successor.provider.ServiceReply;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import java.util.OptionalLong;

/** One session's line to a service that decides. */
public final class HttpDecider implements Decider {
  private final Protocol protocol;
  private final Exchange exchange;

  /** Finds the key, refusing one that is missing or malformed. Nothing is sent. */
  public HttpDecider(Protocol protocol) {
    this.protocol = protocol;
    this.exchange = protocol.service().open(protocol.path());
  }

  /** Makes one call outside any session, and leaves nothing open. */
  public static Answers decideOnce(Protocol protocol, Inquiry inquiry) throws InterruptedException {
    var decider = new HttpDecider(protocol);
    try {
      return decider.decide(inquiry);
    } finally {
      decider.close();
    }
  }

  @Override
  public SupplierIdentity identity() {
    return protocol.identity();
  }

  @Override
  public Answers decide(Inquiry inquiry) throws InterruptedException {
    ServiceReply reply = exchange.post(protocol.request(inquiry).toString());
    JsonNode json = Wire.read(reply.body());
    return reply.answers(protocol.usage(json), () -> protocol.answers(inquiry, json));
  }

  @Override
  public long tokenBound(Inquiry inquiry) {
    return protocol.tokenBound(inquiry);
  }

  @Override
  public OptionalLong outputBound() {
    return OptionalLong.of(protocol.service().maxOutputTokens());
  }

  @Override
  public void close() {
    exchange.close();
  }
}
