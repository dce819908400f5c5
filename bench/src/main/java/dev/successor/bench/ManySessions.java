package dev.successor.bench;

import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Action;
import dev.successor.api.Observation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Steps a second from 16 sessions at once and from one, by turns. */
final class ManySessions {
  private static final int SESSIONS = 16;
  private static final int STEPS_A_ROUND = 160;
  private static final int ROUNDS = 3;
  private static final Action CLICK_FIRST_FIELD = Action.click(300, 80);

  private ManySessions() {}

  static void measure(Rig rig, Report report) throws Exception {
    var together = new Samples();
    var alone = new Samples();
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Successor successor = rig.successor(Rig.container())) {
      List<Callable<User>> openings = new ArrayList<>();
      for (int i = 0; i < SESSIONS; i++) {
        String name = "user " + i + ".";
        openings.add(() -> new User(rig.open(successor, BenchPage.FORM), name));
      }
      List<User> users = results(threads.invokeAll(openings));
      List<Callable<Integer>> shares =
          users.stream().map(user -> user.pressing(STEPS_A_ROUND / SESSIONS)).toList();
      for (int round = 0; round <= ROUNDS; round++) {
        together.time(() -> results(threads.invokeAll(shares)));
        alone.time(users.get(round).pressing(STEPS_A_ROUND));
      }
      users.forEach(User::finish);
    } finally {
      threads.shutdownNow();
    }

    double many = STEPS_A_ROUND * 1000 / together.after(1).median();
    double one = STEPS_A_ROUND * 1000 / alone.after(1).median();
    report.row(
        "16 sessions at once, with no failure or cross-talk",
        Report.decimal(many) + " steps/s",
        Report.decimal(one) + " steps/s, one session",
        Report.decimal(many / one),
        report.verdict("at least 1", many >= one));
  }

  private static <T> List<T> results(List<Future<T>> futures) throws Exception {
    List<T> results = new ArrayList<>();
    for (Future<T> future : futures) {
      results.add(future.get());
    }
    return results;
  }

  /** Types a name into one session, and checks that every view has that name and its own count. */
  private static final class User {
    private final Session session;
    private final String name;
    private int presses;

    User(Session session, String name) {
      this.session = session;
      this.name = name;
      session.act(List.of(CLICK_FIRST_FIELD, Action.type(name)));
    }

    Callable<Integer> pressing(int times) {
      return () -> {
        for (int i = 0; i < times; i++) {
          Observation view = session.act(BenchPage.PRESS).observation();
          BenchPage.checkShows(++presses, view);
          Rig.check(view.text().contains("by " + name), "another session's page was shown");
        }
        return presses;
      };
    }

    void finish() {
      Rig.check(session.complete("Pressed").error().isEmpty(), name + " failed");
    }
  }
}
