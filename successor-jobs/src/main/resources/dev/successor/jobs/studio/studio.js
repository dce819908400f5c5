// The studio's state, and what each control does. The server's record is the only truth: the page
// polls it, so a lost reply or a reload loses nothing, and no action is ever sent twice.

import * as api from './supplier-studio/api.js';
import { $, fill, h, onChoice, write } from './supplier-studio/dom.js';
import * as views from './supplier-studio/views.js';
import { speak, t } from './supplier-studio/words.js';

const MAX_SPEC_BYTES = 64_000;
const MAX_RECONCILIATIONS = 16;
const POLL_RUNNING_MS = 400;
const POLL_IDLE_MS = 2500;
const RECORD_REGIONS =
  ['history', 'setup', 'preview', 'ending', 'permission', 'exported', 'tables', 'film', 'claim', 'assignment', 'record'];

const disconnected = () => ({
  status: null,
  offline: false,
  problem: null,
  busy: false,
  executing: new Set(),
  spec: null,
  selected: null,
  record: null,
  permission: null,
  delivery: null,
  film: { run: null, pictures: [], chosen: null },
});
let state = disconnected();
let wake = () => {};

const isLive = () =>
  state.executing.has(state.selected) || Boolean(state.record?.run && !state.record.run.ended_at);
const isOpen = ({ control, profiles }) => control === 'ready' && profiles.market && profiles.executor;

function render() {
  const { status, record, spec } = state;
  $('connect').hidden = Boolean(status);
  $('side').hidden = $('disconnect').hidden = !status;
  $('admit').hidden = !status || Boolean(state.selected);
  $('job').hidden = $('job-bar').hidden = !record;
  document.body.ariaBusy = state.busy;
  fill('levels', views.levels(record?.evidence_levels));
  fill('problem', state.problem && views.failure(state.problem));
  fill('offline', state.offline && views.notice('warn', t('offline'), t('offline.help')));
  fill('closed', status && views.closed(status));
  if (!status) return;

  fill('history', views.history(status.records, state.selected));
  $('no-history').hidden = status.records.length > 0;
  fill('setup', views.setup(status));
  $('admit-fields').disabled = !isOpen(status);
  write('spec-name', spec?.name ?? t('admit.nofile'));
  fill('preview', spec && views.preview(spec.summary));
  $('admit-submit').disabled = !spec || !$('admit-confirm').checked;
  if (record) renderJob(record);
}

function renderJob(record) {
  const shown = state.executing.has(record.binding) && record.state === 'admitted' ? 'running' : record.state;
  write('job-title', t('job', { id: record.job_id }));
  write('job-state', t(`state.${shown}`));
  $('job-state').className = views.pillClass(shown);
  fill('steps', views.steps(shown));
  const recovered = shown === 'quarantined' && record.run.cleanup === 'VERIFIED';
  $('stop').disabled = !(shown === 'running' || shown === 'review' || recovered);
  fill('ending', views.ending(record));

  $('prepare').hidden = shown !== 'admitted';
  $('prepare-button').disabled = !isOpen(state.status);
  $('prepare-button').classList.toggle('primary', !state.permission);
  $('start').hidden = !state.permission;
  fill('permission', state.permission && views.permission(state.permission));
  $('start-submit').disabled = !$('start-confirm').checked || !isOpen(state.status);

  $('comparison').hidden = shown === 'running';
  fill('tables', views.comparison(record));
  $('run').hidden = !record.run;
  if (record.run) renderRun(record);

  $('review').hidden = shown !== 'review';
  $('review-submit').disabled = !isReady('review') || !($('approve').checked || $('reject').checked);
  $('export').hidden = shown !== 'approved';
  fill('exported', state.delivery && views.exported(state.delivery));

  const left = MAX_RECONCILIATIONS - record.reconciliations.length;
  $('reconcile').hidden = shown !== 'stopped' && shown !== 'interrupted';
  write('reconcile-help', t(isLive() ? 'reconcile.wait' : 'reconcile.help', { left, id: record.run_id }));
  $('reconcile-submit').disabled = !isReady('reconcile') || left === 0 || record.run?.cleanup !== 'VERIFIED';

  fill('assignment', views.assignment(record));
  write('record', JSON.stringify(record, null, 2));
}

const isReady = (form) => $(`${form}-confirm`).checked && $(`${form}-note`).value.trim() !== '';

function renderRun(record) {
  const { pictures } = state.film;
  const chosen = state.film.chosen ?? pictures.length - 1;
  write('progress', views.progress(record));
  fill('film', views.film(record.run, pictures, chosen));
  fill('claim', views.claim(record.run));
  if (chosen < 0) {
    $('screen').removeAttribute('src');
  } else {
    if ($('screen').src !== pictures[chosen]) $('screen').src = pictures[chosen];
    $('screen').alt = t('screen', { caption: views.caption(record.run, chosen) });
  }
}

/** Shows a record, unless it is another job's or a newer one overtook it. */
function accept(record) {
  const listed = state.status.records.find(({ binding }) => binding === record.binding);
  if (listed && listed.revision < record.revision) listed.state = record.state;
  const old = state.record;
  if (record.binding !== state.selected) return;
  if (old && (record.revision - old.revision || (record.run?.revision ?? 0) - (old.run?.revision ?? 0)) < 0) return;
  if (record.revision !== old?.revision) {
    // A permit or a tick was for what the operator saw, and that has changed.
    state.permission = state.delivery = null;
    for (const form of ['start', 'review', 'reconcile']) $(`${form}-confirm`).checked = false;
  }
  if (record.run_id !== state.film.run) state.film = { run: record.run_id, pictures: [], chosen: null };
  state.record = record;
}

async function fetchScreenshots() {
  const { film, record } = state;
  while (film === state.film && film.pictures.length < (record?.run?.screenshots.length ?? 0)) {
    const reply = await api.call('screenshot', { binding: record.binding, index: film.pictures.length });
    film.pictures.push(`data:image/png;base64,${reply.png_base64}`);
    render();
  }
}

function fail(failure) {
  if (failure.reason === 'abandoned') return;
  if (failure.reason === 'token' || failure.reason === 'identity') disconnect();
  if (failure.reason === 'offline' && state.status) state.offline = true;
  else state.problem = failure;
}

async function poll() {
  for (;;) {
    let woken = false;
    wake = () => (woken = true);
    if (state.status) {
      try {
        state.status = await api.call('status');
        state.offline = false;
        if (state.selected) accept(await api.call('show', { binding: state.selected }));
        render();
        await fetchScreenshots();
      } catch (failure) {
        fail(failure);
      }
      render();
    }
    if (woken) continue;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, isLive() ? POLL_RUNNING_MS : POLL_IDLE_MS);
    });
  }
}

/** Does what the operator asked for, shows how it went, and moves the focus to what comes next. */
async function perform(work, focus) {
  state.problem = null;
  try {
    await work();
    render();
    if (focus) $(focus).focus();
  } catch (failure) {
    fail(failure);
    if (failure.reason === 'offline' && state.status) state.problem = new api.Failure('unanswered');
    render();
    $('problem').scrollIntoView({ block: 'nearest' });
  }
  wake();
}

/** Wires a control whose work must not overlap another's. STOP is never one of these. */
function on(id, event, work, focus) {
  $(id).addEventListener(event, (happening) => {
    happening.preventDefault();
    if (state.busy) return;
    state.busy = true;
    perform(() => work().finally(() => (state.busy = false)), focus);
    render();
  });
}

function select(binding) {
  Object.assign(state, { selected: binding, record: null, problem: null });
  for (const form of ['start', 'review', 'reconcile']) $(form).reset();
}

function disconnect() {
  api.disconnect();
  state = disconnected();
  for (const form of document.forms) form.reset();
  for (const id of RECORD_REGIONS) fill(id);
  $('screen').removeAttribute('src');
}

const confirmed = (fields) => ({ binding: state.selected, confirm: true, ...fields });

on('connect', 'submit', async () => {
  const token = $('token').value.trim();
  $('token').value = '';
  state.status = await api.connect(token);
}, 'main');

on('spec', 'change', async () => {
  const [file] = $('spec').files;
  $('spec').value = '';
  $('admit-confirm').checked = false;
  state.spec = null;
  if (!file) return;
  if (file.size > MAX_SPEC_BYTES) throw new api.Failure('size');
  const base64 = api.toBase64(new Uint8Array(await file.arrayBuffer()));
  state.spec = { name: file.name, base64, summary: await api.call('preview', { spec_base64: base64 }) };
});

on('admit', 'submit', async () => {
  const record = await api.call('admit', {
    spec_base64: state.spec.base64,
    job_id: $('job-id').value,
    worker: $('worker').value,
    assignment_tx: $('transaction').value,
    confirm: $('admit-confirm').checked,
  });
  $('admit').reset();
  state.spec = null;
  select(record.binding);
  accept(record);
}, 'job-title');

on('prepare-button', 'click', async () => {
  const permission = await api.call('prepare', { binding: state.selected });
  const { record } = state;
  if (permission.binding !== record?.binding || permission.binding_revision !== record.revision) return;
  state.permission = permission;
  $('start-confirm').checked = false;
});

on('start', 'submit', async () => {
  const { executing, selected, permission } = state;
  const request = confirmed({ permit: permission.permit, confirm: $('start-confirm').checked });
  state.permission = null;
  executing.add(selected);
  // The reply comes when the run has ended, so it holds up nothing. Polling shows the way there.
  perform(() => api.call('execute', request).then(accept).finally(() => executing.delete(selected)));
}, 'job-title');

$('stop').addEventListener('click', () =>
  perform(async () => accept(await api.call('stop', confirmed())), 'job-title'));

on('review', 'submit', async () => {
  const { revision, result_hash } = state.record;
  const decision = { revision, result_hash, approve: $('approve').checked, note: $('review-note').value };
  accept(await api.call('review', confirmed(decision)));
  $('review').reset();
  scrollTo(0, 0);
}, 'job-title');

on('reconcile', 'submit', async () => {
  const finding = { revision: state.record.revision, note: $('reconcile-note').value };
  accept(await api.call('reconcile', confirmed(finding)));
  $('reconcile').reset();
  scrollTo(0, 0);
}, 'job-title');

on('export-button', 'click', async () => {
  const delivery = await api.call('export', { binding: state.selected });
  const bytes = api.fromBase64(delivery.artifact_base64);
  if ((await api.committedHash(bytes)) !== delivery.result_hash) throw new api.Failure('download');
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/json' }));
  h('a', { href, download: 'reviewed-supplier-browser-delivery.json' }).click();
  if (delivery.binding === state.selected) state.delivery = delivery;
});

onChoice('history', (binding) => {
  select(binding);
  perform(async () => accept(await api.call('show', { binding })), 'job-title');
  render();
});

onChoice('film', (item) => {
  const index = Number(item);
  // Choosing the newest picture goes back to following the run.
  state.film.chosen = index === state.film.pictures.length - 1 ? null : index;
  render();
});

$('new').addEventListener('click', () => perform(() => select(null), 'admit-title'));
$('disconnect').addEventListener('click', () => perform(disconnect, 'token'));
addEventListener('pagehide', () => perform(disconnect));
addEventListener('input', render);

for (const language of ['en', 'fr']) {
  $(language).addEventListener('click', () => {
    speak(language);
    render();
  });
}

speak(navigator.language.startsWith('fr') ? 'fr' : 'en');
render();
poll();
