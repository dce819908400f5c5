package dev.successor.core.decider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.provider.ModelService;
import dev.successor.spi.Answers;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import java.util.Optional;

/** How one kind of service is asked, and how its replies are read. */
public interface Protocol {
  /** Returns whom to call. */
  ModelService service();

  /** Returns what a permit binds. */
  SupplierIdentity identity();

  /** Returns the path of the request, after the base URL. */
  String path();

  /** Returns the body of the request. */
  JsonNode request(Inquiry inquiry);

  /** Reads a reply in which the service reported no error. */
  Answers answers(Inquiry inquiry, JsonNode reply);

  /** Reads the usage in any reply. */
  Optional<Usage> usage(JsonNode reply);

  /** Returns the most tokens that a request would use, with its reply. */
  long tokenBound(Inquiry inquiry);
}
