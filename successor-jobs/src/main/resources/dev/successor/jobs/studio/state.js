// What the page knows. All that concerns one job is on that job's desk, so that a slow request, its
// failure and a draft can neither hold up another job nor show under it.

/** What the operator has in hand about one revision of a job. Another revision voids all of it. */
const inHand = () => ({ permission: null, draft: {}, faults: {}, problem: null, calledOff: false, asking: false });

class Desk {
  /** The job as the server last showed it. The forms to connect and to admit have none. */
  record = null;
  /** Why the record could not be read the last time. */
  unreadable = null;
  /** The requests that are under way, by name. */
  pending = new Set();
  /** Lets go of the request to execute. */
  execution = null;
  /** The earlier attempts' records by revision, each fetched once. */
  earlier = new Map();
  /** Each run's screenshots, which of them is chosen, at what size, and whether they are wanted. */
  films = new Map();

  constructor(binding) {
    Object.assign(this, { binding }, inHand());
  }

  /** Takes a record, unless a newer one overtook it. */
  accept(record) {
    const old = this.record;
    if (old && (record.revision - old.revision || (record.run?.revision ?? 0) - (old.run?.revision ?? 0)) < 0) return;
    const moved = record.revision !== old?.revision;
    // A run that is being recovered has a live process again, and is not running for all that.
    if (this.pending.has('recover') && !moved && !record.run.cleanup) return;
    if (moved) Object.assign(this, inHand());
    // The server reports on a start from here on, and a browser has only six connections to it.
    if (moved || record.starting) this.execution?.abort();
    this.record = record;
    this.unreadable = null;
  }

  film(runId) {
    if (!this.films.has(runId)) this.films.set(runId, { pictures: [], chosen: null, enlarged: false, open: false });
    return this.films.get(runId);
  }
}

const disconnected = () => ({ status: null, offline: false, spec: null, choice: null, selected: null, desks: new Map() });

export const state = disconnected();

export const forget = () => Object.assign(state, disconnected());

/** Returns a job's desk, or for null the one that connects and admits. */
export function desk(binding = state.selected) {
  if (!state.desks.has(binding)) state.desks.set(binding, new Desk(binding));
  return state.desks.get(binding);
}

/** Takes the server's status. A change of setup outdates what was refused under the old one. */
export function acceptStatus(status) {
  const setup = (of) => JSON.stringify([of?.control, of?.profiles]);
  if (setup(status) !== setup(state.status)) {
    for (const each of state.desks.values()) each.problem = each.permission = null;
  }
  state.status = status;
}

/** Returns the newest that is known of a listed job. */
export function newest(summary) {
  const { record, pending } = desk(summary.binding);
  return record?.revision > summary.revision || pending.has('recover') ? record : summary;
}

/** Says where a job stands for an operator, which is finer than its state in the journal. */
export function phase(job) {
  if (job.state === 'admitted' && (job.starting || desk(job.binding).pending.has('start'))) return 'starting';
  if (job.state === 'running' && job.needs_recovery) return 'died';
  return job.withdrawn ? 'withdrawn' : job.state;
}

export const isOpen = ({ control, profiles }) => Boolean(control === 'ready' && profiles.market && profiles.executor);
