package dev.successor.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Readings of the local cluster, whose processes are this machine's. */
final class ClusterMeters {
  private static final Pattern POD_REQUESTS =
      Pattern.compile(
          "^apiserver_request_total\\{.*resource=\"(?:pods|events|resourcequotas|namespaces)\".* (\\S+)$",
          Pattern.MULTILINE);
  private static final Pattern TCP_BYTES = Pattern.compile("bytes_(?:sent|received):(\\d+)");
  // Prints what a node counts against a pod's limit and cannot reclaim, under either cgroup
  // version.
  private static final String WORKING_SET =
      """
      cd /sys/fs/cgroup; [ -e memory.current ] || cd memory
      echo $(( $(cat memory.current 2>&- || cat memory.usage_in_bytes) \
        - $(sed -n 's/^inactive_file //p' memory.stat) ))
      """;

  private final int port;

  ClusterMeters() throws IOException, InterruptedException {
    port = URI.create(kubectl("config", "view", "--minify", "-o=jsonpath={..server}")).getPort();
  }

  /** Counts the requests about pods, from hosts, the scheduler and the kubelet alike. */
  double requests() throws IOException, InterruptedException {
    return sum(POD_REQUESTS, kubectl("get", "--raw=/metrics"));
  }

  /** Counts what has crossed the open connections to the API server, with TLS. */
  double bytes() throws IOException, InterruptedException {
    return sum(TCP_BYTES, Rig.run(List.of("ss", "-tinH", "dport", "=", ":" + port)));
  }

  /** Returns the bytes in use in each pod. */
  List<Long> workingSets() throws IOException, InterruptedException {
    List<Long> sets = new ArrayList<>();
    String running = "--field-selector=status.phase=Running";
    for (String pod : kubectl("get", "pods", running, "-o=name").lines().toList()) {
      sets.add(Long.parseLong(kubectl("exec", pod, "--", "sh", "-c", WORKING_SET)));
    }
    return sets;
  }

  static Duration apiServerCpu() {
    return cpu(named("kube-apiserver"));
  }

  /** Returns the time of all that runs in pods, with the shims that carry their streams. */
  static Duration podCpu() {
    List<ProcessHandle> processes = new ArrayList<>();
    for (ProcessHandle shim : named("containerd-shim")) {
      if (shim.info().commandLine().orElse("").contains("-namespace k8s.io")) {
        processes.add(shim);
        shim.descendants().forEach(processes::add);
      }
    }
    return cpu(processes);
  }

  static long threads() throws IOException {
    try (var tasks = Files.list(Path.of("/proc/self/task"))) {
      return tasks.count();
    }
  }

  static Duration cpu(List<ProcessHandle> processes) {
    Rig.check(!processes.isEmpty(), "the cluster is not on this machine; use scripts/cluster");
    return processes.stream()
        .map(process -> process.info().totalCpuDuration().orElse(Duration.ZERO))
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static List<ProcessHandle> named(String program) {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().command().orElse("").contains("/" + program))
        .toList();
  }

  private static double sum(Pattern numbers, String text) {
    return numbers.matcher(text).results().mapToDouble(it -> Double.parseDouble(it.group(1))).sum();
  }

  private static String kubectl(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("kubectl", "--namespace=" + Pods.NAMESPACE));
    command.addAll(List.of(arguments));
    return Rig.run(command);
  }
}
