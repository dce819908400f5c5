// Keeps the state in step with the server: its status, the open job, and that job's evidence.

import * as api from './api.js';
import { $ } from './dom.js';
import { clear, render } from './page.js';
import { acceptStatus, desk, forget, phase, state } from './state.js';

const LIVE_MS = 400;
const IDLE_MS = 2500;
let interrupt = () => {};
let fetching = false;

/** Has the next poll happen now. */
export const wake = () => interrupt();

export function disconnect() {
  api.disconnect();
  forget();
  clear();
  render();
}

/** Deals with a failure that concerns the connection and no one job, and tells whether it was one. */
export function isGeneral(failure) {
  if (failure.code === 'token' || failure.code === 'identity') {
    disconnect();
    desk().faults.token = failure;
    render();
    $('token').focus();
    return true;
  }
  const lost = failure.code === 'offline' && Boolean(state.status);
  state.offline ||= lost;
  return lost || failure.code === 'abandoned';
}

export async function refresh(at) {
  at.accept(await api.call('show', { binding: at.binding }));
}

/** Keeps a refusal in the place of what was asked for, so that the rest is still shown. */
function orFailure(failure) {
  if (isGeneral(failure)) throw failure;
  return { failure };
}

async function fetchPictures(at, { run, revision }) {
  const { pictures } = at.film(run.run_id);
  while (at === desk() && pictures.length < run.screenshots.length) {
    const asked = api.call('screenshot', { binding: at.binding, revision, index: pictures.length });
    pictures.push(await asked.then((reply) => ({ src: `data:image/png;base64,${reply.png_base64}` }), orFailure));
    render();
  }
}

async function fetchEvidence(at) {
  if (at.record.run) await fetchPictures(at, at.record);
  for (const { prior_revision: revision, run_id: runId } of at.record.reconciliations) {
    if (!at.earlier.has(revision)) {
      const asked = api.call('show', { binding: at.binding, revision });
      at.earlier.set(revision, await asked.then((record) => ({ record }), orFailure));
      render();
    }
    if (at.film(runId).open) await fetchPictures(at, at.earlier.get(revision).record);
  }
}

async function poll() {
  const at = desk();
  try {
    acceptStatus(await api.call('status'));
    state.offline = false;
    at.unreadable = null;
    if (at.binding) await refresh(at);
  } catch (failure) {
    if (!isGeneral(failure)) at.unreadable = failure;
  }
  render();
  // Pictures come beside the polls, so that many of them never hide a change of state.
  if (at.record && !fetching) {
    fetching = true;
    fetchEvidence(at).catch(isGeneral).finally(() => (fetching = false));
  }
}

function isLive({ record }) {
  if (!record || record.needs_recovery) return false;
  return ['starting', 'running'].includes(phase(record)) || Boolean(record.run && !record.run.cleanup);
}

export async function follow() {
  for (;;) {
    const woken = new Promise((resolve) => (interrupt = resolve));
    if (state.status) await poll();
    await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, isLive(desk()) ? LIVE_MS : IDLE_MS))]);
  }
}
