package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.api.Observation;
import dev.successor.api.Permit;
import dev.successor.api.Target;
import dev.successor.core.permit.Commitment;
import dev.successor.spi.Advice;
import dev.successor.spi.Effect;
import dev.successor.spi.OfferedFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** An effect as the authority sees it. */
record ProposedEffect(
    String id, String runId, Permit permit, EffectRequest wanted, Redactor redactor)
    implements Effect {
  @Override
  public Kind kind() {
    return wanted.kind();
  }

  @Override
  public Optional<Action> action() {
    return wanted.action().map(EffectRequest.AimedAction::action);
  }

  @Override
  public Optional<String> contextDigest() {
    return action().map(given -> Commitment.ofAction(permit, given));
  }

  @Override
  public Optional<Target> target() {
    return wanted.action().flatMap(EffectRequest.AimedAction::target);
  }

  @Override
  public Optional<String> method() {
    return wanted.request().map(EffectRequest.SiteRequest::method);
  }

  @Override
  public Optional<String> url() {
    return wanted
        .request()
        .map(EffectRequest.SiteRequest::url)
        .or(() -> download().map(OfferedFile::url));
  }

  @Override
  public Optional<OfferedFile> download() {
    return wanted.download();
  }

  @Override
  public Optional<ByteBuffer> body() {
    return wanted.request().flatMap(EffectRequest.SiteRequest::body).map(ByteBuffer::duplicate);
  }

  @Override
  public Optional<Observation> observation() {
    return wanted.observation();
  }

  @Override
  public Optional<String> concern() {
    return wanted.held().map(Advice::text);
  }

  @Override
  public List<Action> heldActions() {
    return wanted.held().map(Advice::heldActions).orElse(List.of());
  }

  @Override
  public boolean isAudited() {
    return wanted.isAudited();
  }

  @Override
  public String hideSecrets(String text) {
    return redactor.hideSecrets(text);
  }

  @Override
  public String toString() {
    return kind() + " " + id;
  }
}
