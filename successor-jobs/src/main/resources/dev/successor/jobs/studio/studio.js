// What each control does. The server's record is the only truth: the page polls it, so a lost reply
// or a reload loses nothing, and no action is ever sent twice.

import * as api from './supplier-studio/api.js';
import { $, h, onChoice } from './supplier-studio/dom.js';
import * as forms from './supplier-studio/forms.js';
import { clear, render } from './supplier-studio/page.js';
import * as place from './supplier-studio/place.js';
import { disconnect, follow, isGeneral, refresh, wake } from './supplier-studio/poll.js';
import { acceptStatus, desk, phase, state } from './supplier-studio/state.js';
import { exportName } from './supplier-studio/views.js';
import { speak } from './supplier-studio/words.js';

const MAX_SPEC_BYTES = 64_000;

/** Shows a desk's news, and moves the focus only if the operator is still at that desk. */
function show(at, focus) {
  render();
  if (focus && at === desk()) $(focus).focus();
}

function showOutcome(at) {
  if (at === desk()) scrollTo(0, 0);
  return 'job-title';
}

/** Puts a failure on the desk whose request it was, and returns where the focus belongs. */
async function fail(at, failure, field = forms.fieldOf(failure)) {
  if (failure.code === 'offline' && state.status) {
    state.offline = true;
    at.problem = new api.Failure('unanswered');
    return 'problem';
  }
  if (isGeneral(failure)) return null;
  // A new revision clears a desk, so the one that caused this refusal must come before it.
  if (at.binding) await refresh(at).catch(isGeneral);
  if (field && !at.binding) {
    at.faults[field] = failure;
    return field;
  }
  at.problem = failure;
  return 'problem';
}

/** Makes one request for the open desk. The work returns where the focus goes next. */
async function perform(name, work, field) {
  const at = desk();
  at.pending.add(name);
  at.problem = null;
  at.calledOff = false;
  const outcome = work(at).catch((failure) => fail(at, failure, field));
  render();
  const focus = await outcome;
  at.pending.delete(name);
  show(at, focus);
  wake();
}

/** Wires a button. It waits for its own last request on this job, and for nothing else. */
function onPress(name, work) {
  $(`${name}-button`).addEventListener('click', () => {
    if (!desk().pending.has(name)) perform(name, work);
  });
}

/** Wires a form in the same way. It is sent only once it has all that it needs. */
function onSubmit(name, work, lacking = () => ({})) {
  $(name).addEventListener('submit', (event) => {
    event.preventDefault();
    const at = desk();
    if (at.pending.has(name)) return;
    at.faults = { ...lacking(at), ...forms.missing(name) };
    const [first] = Object.keys(at.faults);
    if (first) show(at, first);
    else perform(name, work);
  });
}

/** Opens a job, or for null the form that admits one. A failure that was seen is not shown again. */
function select(binding) {
  if (binding !== state.selected) Object.assign(desk(), { problem: null, calledOff: false, asking: false });
  state.selected = binding;
  place.keepJob(binding);
  show(desk(), binding ? 'job-title' : 'admit-title');
  wake();
}

const confirmed = ({ binding }, fields) => ({ binding, confirm: true, ...fields });

onSubmit('connect', async () => {
  const token = $('token').value.trim();
  $('token').value = '';
  acceptStatus(await api.connect(token));
  select(place.job());
});

$('spec').addEventListener('change', () => {
  const [file] = $('spec').files;
  if (!file) return;
  const choice = { name: file.name };
  Object.assign(state, { spec: null, choice });
  $('admit-confirm').checked = false;
  const reading = file.size > MAX_SPEC_BYTES ? Promise.reject(new api.Failure('size')) : file.arrayBuffer();
  // Emptied, so that the same file can be chosen again once it is mended.
  $('spec').value = '';
  perform('preview', async () => {
    const base64 = api.toBase64(new Uint8Array(await reading));
    const summary = await api.call('preview', { spec_base64: base64 });
    if (state.choice === choice) state.spec = { base64, summary };
  }, 'spec');
});

onSubmit('admit', async (at) => {
  const typed = () => ({
    spec_base64: state.spec?.base64,
    job_id: $('job-id').value,
    worker: $('worker').value,
    assignment_tx: $('transaction').value,
  });
  const sent = typed();
  const record = await api.call('admit', { ...sent, confirm: true });
  desk(record.binding).accept(record);
  // An operator who has gone on to another job, or to typing in the next, is left to it.
  if (JSON.stringify(typed()) !== JSON.stringify(sent)) return;
  $('admit').reset();
  state.spec = state.choice = null;
  if (at === desk()) select(record.binding);
}, (at) => (state.spec ? {} : { spec: at.faults.spec ?? new api.Failure('spec_required') }));

onPress('prepare', async (at) => {
  at.permission = null;
  const permission = await api.call('prepare', { binding: at.binding });
  await refresh(at);
  if (permission.binding_revision === at.record.revision) at.permission = permission;
  if (at === desk()) $('start').reset();
});

onSubmit('start', async (at) => {
  const request = confirmed(at, { permit: at.permission.permit });
  at.permission = null;
  at.execution = new AbortController();
  show(at, showOutcome(at));
  wake();
  at.accept(await api.call('execute', request, at.execution.signal));
});

async function stop(at, keepResult) {
  const record = await api.call('stop', confirmed(at, { keep_result: keepResult }));
  at.accept(record);
  at.calledOff = record.state === 'admitted';
  // The run ended well while the operator reached for the button.
  at.asking = record.state === 'review' && at === desk();
  return at.asking ? null : showOutcome(at);
}

// STOP waits for nothing, not even for itself. Only the question's own button gives up a result.
$('stop').addEventListener('click', () => {
  const at = desk();
  at.asking = Boolean(at.record) && phase(at.record) === 'review';
  if (at.asking) render();
  else perform('stop', () => stop(at, true));
});

function dismissQuestion() {
  desk().asking = false;
  render();
}

$('withdraw').addEventListener('cancel', dismissQuestion);
$('keep-button').addEventListener('click', dismissQuestion);
onPress('withdraw', (at) => {
  at.asking = false;
  return stop(at, false);
});

/** Sends what the operator has decided about a job, and shows where that leaves it. */
async function decide(at, action, fields) {
  at.accept(await api.call(action, confirmed(at, fields)));
  return showOutcome(at);
}

onPress('recover', (at) => decide(at, 'recover'));

onSubmit('review', (at) => {
  const { revision, result_hash } = at.record;
  return decide(at, 'review', { revision, result_hash, approve: $('approve').checked, note: $('review-note').value });
});

onSubmit('reconcile', (at) => decide(at, 'reconcile', { revision: at.record.revision, note: $('reconcile-note').value }));

onPress('export', async (at) => {
  const delivery = await api.call('export', { binding: at.binding });
  const bytes = api.fromBase64(delivery.artifact_base64);
  if ((await api.committedHash(bytes)) !== delivery.result_hash) throw new api.Failure('download');
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/json' }));
  h('a', { href, download: exportName(at.record) }).click();
  await refresh(at);
});

onChoice('history', ({ item }) => select(item));
$('new').addEventListener('click', () => select(null));

onChoice('job', ({ run, picture, size }) => {
  const film = desk().film(run);
  if (size !== undefined) film.enlarged = !film.enlarged;
  else if (picture === undefined) film.open = !film.open;
  // Choosing the newest picture goes back to following the run.
  else film.chosen = Number(picture) === film.pictures.length - 1 ? null : Number(picture);
  render();
  wake();
});

$('disconnect').addEventListener('click', () => {
  place.keepJob(null);
  disconnect();
  $('token').focus();
});
addEventListener('pagehide', disconnect);
addEventListener('input', ({ target }) => {
  forms.edited(desk(), target);
  render();
});

for (const language of ['en', 'fr']) {
  $(language).addEventListener('click', () => {
    place.keepLanguage(language);
    speak(language);
    render();
  });
}

speak(place.language());
clear();
render();
follow();
