package dev.successor.spi;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Several authorities, asked in order, of which each must agree. Thread-safe. */
final class AllAuthorities implements Authority {
  private final List<Authority> members;
  // For each open effect, the members that may have set something aside for it.
  private final Map<String, List<Authority>> owed = new ConcurrentHashMap<>();

  private interface Question {
    Verdict ask() throws InterruptedException;
  }

  AllAuthorities(List<Authority> members) {
    Require.inRange("the number of authorities", members.size(), 1, 16);
    this.members = members;
  }

  @Override
  public JsonObject identity() {
    return JsonObject.builder()
        .put("name", "all_of")
        .put("members", members.stream().map(Authority::identity).toList())
        .build();
  }

  @Override
  public Verdict authorize(Effect effect) throws InterruptedException {
    List<Verdict> verdicts = new ArrayList<>();
    for (Authority member : members) {
      List<Authority> earlier = members.subList(0, verdicts.size());
      owed.put(effect.id(), members.subList(0, verdicts.size() + 1));
      Verdict verdict = inTime(member, () -> member.authorize(effect));
      verdicts.add(verdict);
      if (!verdict.isAllowed()) {
        // A session does not settle what was denied, so the earlier members hear it from here.
        owed.put(effect.id(), earlier);
        settle(effect.id(), Settlement.NOT_RUN);
        break;
      }
    }
    return Verdict.lastOf(verdicts);
  }

  @Override
  public Verdict confirm(Effect effect) throws InterruptedException {
    List<Verdict> verdicts = new ArrayList<>();
    for (Authority member : members) {
      Verdict verdict = inTime(member, () -> member.confirm(effect));
      verdicts.add(verdict);
      if (!verdict.isAllowed()) {
        break;
      }
    }
    return Verdict.lastOf(verdicts);
  }

  @Override
  public void settle(String effectId, Settlement settlement) throws InterruptedException {
    RuntimeException failure = null;
    for (Authority member : owed.getOrDefault(effectId, members)) {
      try {
        member.settle(effectId, settlement);
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
    owed.remove(effectId);
  }

  @Override
  public Duration timeout() {
    return members.stream().map(Authority::timeout).reduce(Duration.ZERO, Duration::plus);
  }

  // A session waits for all the members together, so one may not use up another's time.
  private static Verdict inTime(Authority member, Question question) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Duration timeout = member.timeout();
    Thread asking = Thread.currentThread();
    var inTime = new CompletableFuture<Boolean>();
    CompletableFuture<?> alarm =
        inTime
            .completeOnTimeout(false, TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)
            .thenAccept(
                answered -> {
                  if (!answered) {
                    asking.interrupt();
                  }
                });
    try {
      Verdict verdict = question.ask();
      if (inTime.complete(true)) {
        return verdict;
      }
    } catch (InterruptedException | RuntimeException e) {
      if (inTime.complete(true)) {
        throw e;
      }
    } finally {
      inTime.complete(true);
    }
    alarm.join();
    boolean unused = Thread.interrupted();
    throw new SuccessorException(
        ErrorCode.DENIED, "an authority did not answer within " + timeout.toMillis() + " ms");
  }
}
