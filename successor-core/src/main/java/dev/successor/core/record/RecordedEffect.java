package dev.successor.core.record;

import dev.successor.api.Action;
import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.api.TokenUsage;
import dev.successor.core.json.JsonRecords;
import dev.successor.internal.Dollars;
import dev.successor.internal.Text;
import dev.successor.spi.Authority.Settlement;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One effect, as far as the events have told of it.
 *
 * @param position the place in the run's stream of its reservation or denial
 * @param isReserved false if the authority denied it
 */
public record RecordedEffect(
    String runId,
    String id,
    Kind kind,
    long position,
    Intent intent,
    boolean isReserved,
    Optional<JsonObject> evidence,
    Optional<Result> result)
    implements EffectRecord {

  RecordedEffect endedWith(Result end) {
    return new RecordedEffect(
        runId, id, kind, position, intent, isReserved, evidence, Optional.of(end));
  }

  /** Returns its intent, if that is of a type. */
  public <T extends Intent> Optional<T> intent(Class<T> type) {
    return Optional.of(intent).filter(type::isInstance).map(type::cast);
  }

  /** Returns its result, if it has one of a type. */
  public <T extends Result> Optional<T> result(Class<T> type) {
    return result.filter(type::isInstance).map(type::cast);
  }

  Settlement settlement() {
    return result.map(Result::settlement).orElse(Settlement.UNKNOWN);
  }

  Optional<Result.Tokens> tokens() {
    return result(Result.Answered.class).flatMap(Result.Answered::usage);
  }

  Intent.Call call() {
    return (Intent.Call) intent;
  }

  Optional<String> requestId() {
    return result(Result.Answered.class)
        .flatMap(Result.Answered::requestId)
        .or(() -> result(Result.Lost.class).flatMap(Result.Lost::requestId));
  }

  /** Returns a call's cost, if it has a price and its usage was reported or it was not billed. */
  Optional<String> knownCost() {
    return isUnbilled()
        ? call().costBound().map(unused -> "0")
        : result(Result.Answered.class).flatMap(Result.Answered::cost);
  }

  BigDecimal costCharged() {
    return Dollars.parse("a cost", knownCost().or(call()::costBound).orElse("0"));
  }

  long tokensCharged() {
    return isUnbilled()
        ? 0
        : tokens().map(Result.Tokens::charged).or(call()::tokenBound).orElse(0L);
  }

  private boolean isUnbilled() {
    return settlement() == Settlement.NOT_RUN
        || result(Result.Answered.class).flatMap(Result.Answered::unbilled).orElse(false);
  }

  @Override
  public Status status() {
    return switch (settlement()) {
      case COMPLETED -> Status.DONE;
      case NOT_RUN -> Status.NOT_RUN;
      case UNKNOWN -> Status.UNKNOWN;
    };
  }

  @Override
  public Optional<Action> action() {
    return intent(Intent.Act.class).map(act -> Action.fromJson(act.action()));
  }

  @Override
  public Optional<String> targetRole() {
    return intent(Intent.Act.class).flatMap(Intent.Act::target).map(Intent.Aimed::role);
  }

  @Override
  public Optional<String> targetName() {
    return intent(Intent.Act.class).flatMap(Intent.Act::target).map(Intent.Aimed::name);
  }

  @Override
  public Optional<String> method() {
    return intent(Intent.Write.class)
        .map(Intent.Write::method)
        .or(() -> intent(Intent.Socket.class).map(unused -> "GET"));
  }

  @Override
  public Optional<String> url() {
    return intent(Intent.Write.class)
        .map(Intent.Write::url)
        .or(() -> intent(Intent.Socket.class).map(Intent.Socket::url))
        .or(() -> intent(Intent.Download.class).map(Intent.Download::url));
  }

  @Override
  public OptionalInt httpStatus() {
    return result(Result.Responded.class).flatMap(Result.Responded::status).stream()
        .mapToInt(status -> status)
        .findAny();
  }

  @Override
  public Optional<TokenUsage> usage() {
    return tokens().map(unused -> TokenSum.of(List.of(this)));
  }

  @Override
  public Optional<String> reason() {
    return result(Result.Withdrawn.class)
        .map(Result.Withdrawn::reason)
        .or(() -> result(Result.Lost.class).map(Result.Lost::reason));
  }

  /** Returns its entry in a receipt's list. An action's text is in the receipt already. */
  JsonObject toJson() {
    JsonObject.Builder json = JsonRecords.write(intent).toBuilder();
    intent(Intent.Act.class).ifPresent(act -> json.put("action", act.action().string("type")));
    return json.remove("token_bound").remove("concern").put("effect", id).put("kind", kind).build();
  }

  @Override
  public String toString() {
    if (intent instanceof Intent.Write write) {
      return Text.oneLine(write.method() + " " + write.url());
    } else if (intent instanceof Intent.Socket socket) {
      return Text.oneLine("the WebSocket " + socket.url());
    } else if (intent instanceof Intent.Download download) {
      return "the download of " + Text.quote(download.name());
    } else if (intent instanceof Intent.Act act) {
      return Text.oneLine(
          act.action().string("type")
              + act.target().map(on -> " on " + on.role() + " " + Text.quote(on.name())).orElse("")
              + (" in turn " + (act.turn() + 1)));
    } else if (intent instanceof Intent.Check check) {
      return "the provider's safety check in turn " + (check.turn() + 1);
    }
    return kind == Kind.HARNESS_LAUNCH
        ? "the launch of the harness"
        : "the call to the model in turn " + (call().turn() + 1);
  }
}
