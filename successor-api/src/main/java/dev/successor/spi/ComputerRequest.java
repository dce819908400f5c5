package dev.successor.spi;

import dev.successor.api.ActionPolicy;
import dev.successor.api.LentFile;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Task;
import java.util.List;
import java.util.Optional;

/** What one computer is to show, and all that it may reach. */
public final class ComputerRequest {
  private final Task task;
  private final Traffic traffic;
  private final List<Site> sites;
  private final List<Secret> secrets;
  private final ActionPolicy policy;
  private final Region region;
  private final Loans loans;

  private record Loans(
      List<LentFile> files, Optional<DownloadStore> downloads, Optional<BrowserState> state) {
    static final Loans NONE = new Loans(List.of(), Optional.empty(), Optional.empty());
  }

  private ComputerRequest(
      Task task,
      Traffic traffic,
      List<Site> sites,
      List<Secret> secrets,
      ActionPolicy policy,
      Region region,
      Loans loans) {
    this.loans = loans;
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
        task, traffic, List.of(), List.of(), ActionPolicy.STANDARD, Region.UNSET, Loans.NONE);
  }

  /** Returns this request with the host's sites, whose origins are distinct. */
  public ComputerRequest withSites(List<Site> sites) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region, loans);
  }

  /** Returns this request with the host's secrets, whose names are distinct. */
  public ComputerRequest withSecrets(List<Secret> secrets) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region, loans);
  }

  /** Returns this request with the run's policy. */
  public ComputerRequest withPolicy(ActionPolicy policy) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region, loans);
  }

  /** Returns this request with the locale and time zone that pages are to see. */
  public ComputerRequest withRegion(Region region) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region, loans);
  }

  /** Returns the locale and time zone that pages are to see. */
  public Region region() {
    return region;
  }

  /** Returns this request with the files that may be uploaded, whose names are distinct. */
  public ComputerRequest withFiles(List<LentFile> files) {
    return with(new Loans(List.copyOf(files), loans.downloads(), loans.state()));
  }

  /** Returns this request with a place for downloads, without which they are refused. */
  public ComputerRequest withDownloads(DownloadStore store) {
    return with(new Loans(loans.files(), Optional.of(store), loans.state()));
  }

  /** Returns this request with cookies and storage to put in place before the first page opens. */
  public ComputerRequest withState(BrowserState state) {
    return with(new Loans(loans.files(), loans.downloads(), Optional.of(state)));
  }

  private ComputerRequest with(Loans changed) {
    return new ComputerRequest(task, traffic, sites, secrets, policy, region, changed);
  }

  /** Returns the files that may be uploaded. */
  public List<LentFile> files() {
    return loans.files();
  }

  /** Returns where downloads go, if they are kept. */
  public Optional<DownloadStore> downloads() {
    return loans.downloads();
  }

  /** Returns the cookies and storage to start with. */
  public Optional<BrowserState> state() {
    return loans.state();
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
