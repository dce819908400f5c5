package dev.successor.core.decider;

import dev.successor.core.provider.Exchange;
import dev.successor.core.provider.ProviderOptions;
import dev.successor.core.provider.Reply;
import dev.successor.core.provider.Wire;
import dev.successor.spi.Answers;
import dev.successor.spi.Decider;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import java.util.List;

/** One session's line to a service that decides. */
public final class HttpDecider implements Decider {
  private final Protocol protocol;
  private final Exchange exchange;

  /** Finds the key, refusing one that is missing or malformed. Nothing is sent. */
  public HttpDecider(ProviderOptions options, Protocol protocol) {
    this.protocol = protocol;
    this.exchange = Exchange.open(options, protocol.path());
  }

  @Override
  public SupplierIdentity identity() {
    return protocol.identity();
  }

  @Override
  public Answers decide(Inquiry inquiry) throws InterruptedException {
    Reply reply = exchange.post(List.of(Wire.bytes(protocol.request(inquiry))));
    Answers read =
        reply
            .problem()
            .map(Answers::failed)
            .orElseGet(() -> protocol.answers(inquiry, reply.json()));
    Answers metered = protocol.usage(reply.json()).map(read::withUsage).orElse(read);
    return read.requestId().or(reply::requestId).map(metered::withRequestId).orElse(metered);
  }

  @Override
  public long tokenBound(Inquiry inquiry) {
    return protocol.tokenBound(inquiry);
  }
}
