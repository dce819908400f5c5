package dev.successor.spi;

import dev.successor.api.ActionPolicy;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Task;
import java.util.List;

/** What one computer is to show, and all that it may reach. */
public final class ComputerRequest {
  private final Task task;
  private final Traffic traffic;
  private final List<Site> sites;
  private final List<Secret> secrets;
  private final ActionPolicy policy;
  private final Region region;

  private ComputerRequest(
      Task task,
      Traffic traffic,
      List<Site> sites,
      List<Secret> secrets,
      ActionPolicy policy,
      Region region) {
    this.task = task;
    this.traffic = traffic;
    this.sites = List.copyOf(sites);
    this.secrets = List.copyOf(secrets);
    this.policy = policy;
    this.region = region;
  }

  /** Returns a request with no sites or secrets, under the standard policy. */
  public static ComputerRequest of(Task task, Traffic traffic) {
    return new ComputerRequest(
        task, traffic, List.of(), List.of(), ActionPolicy.STANDARD, Region.UNSET);
  }

  /** Returns this request with the host's sites, whose origins are distinct. */
  public ComputerRequest withSites(List<Site> sites) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region);
  }

  /** Returns this request with the host's secrets, whose names are distinct. */
  public ComputerRequest withSecrets(List<Secret> secrets) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region);
  }

  /** Returns this request with the run's policy. */
  public ComputerRequest withPolicy(ActionPolicy policy) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region);
  }

  /** Returns this request with the locale and time zone that pages are to see. */
  public ComputerRequest withRegion(Region region) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region);
  }

  /** Returns the locale and time zone that pages are to see. */
  public Region region() {
    return region;
  }

  /** Returns the run's policy. Under {@code STRICT} a typed tab is text, and moves no focus. */
  public ActionPolicy policy() {
    return policy;
  }

  /** Returns the task, with its page, viewport and listed URLs. */
  public Task task() {
    return task;
  }

  /** Returns where to report every request that the page makes. */
  public Traffic traffic() {
    return traffic;
  }

  /** Returns the origins lent to the page. */
  public List<Site> sites() {
    return sites;
  }

  /** Returns the secrets whose placeholders typed text may hold. */
  public List<Secret> secrets() {
    return secrets;
  }
}
