// Shows the state. It is called after every change, and alters only what differs.

import * as attempts from './attempts.js';
import { $, fill, write } from './dom.js';
import * as forms from './forms.js';
import { desk, isOpen, newest, phase, state } from './state.js';
import * as tables from './tables.js';
import * as views from './views.js';
import { t } from './words.js';

const MAX_RECONCILIATIONS = 16;

export function render() {
  const { status, spec, choice, selected } = state;
  const open = desk();
  const job = open.record ?? status?.records.find(({ binding }) => binding === selected);
  $('connect').hidden = Boolean(status);
  $('side').hidden = $('disconnect').hidden = !status;
  $('admit').hidden = !status || Boolean(selected);
  $('job-bar').hidden = !job;
  $('job').hidden = !open.record;
  document.title = job ? `${t('job', { id: job.job_id })} · ${t('title')}` : t('title');
  fill('levels', views.levels(open.record?.evidence_levels));
  fill('offline', state.offline && views.notice('warn', t('offline'), t('offline.help')));
  fill('closed', status && views.closed(status));
  fill('problem', views.problems(open));
  fill('history', status?.records.map(newest).map((each) => views.listed(each, phase(each), desk(each.binding), selected)));
  fill('admitting', selected && views.activity(desk(null)));
  fill('setup', status && views.setup(status));
  $('no-history').hidden = status?.records.length > 0;
  $('admit-fields').disabled = !status || !isOpen(status);
  write('spec-name', choice?.name ?? t('admit.nofile'));
  fill('preview', spec && views.preview(spec.summary));
  for (const sign of document.querySelectorAll('[data-pending]')) renderPending(sign, open);
  forms.load(open);
  forms.showFaults(open.faults);
  if (job) renderBar(job, phase(job));
  if (open.record) renderJob(open, open.record, phase(open.record));
  renderQuestion(open);
}

/** Empties all that showed a journal's records. */
export function clear() {
  for (const form of document.forms) form.reset();
  for (const region of $('job').querySelectorAll('[data-record]')) fill(region.id);
}

// A disabled button would drop the focus, so a busy one only says that it is.
function renderPending(sign, { pending }) {
  const busy = pending.has(sign.dataset.pending);
  write(sign.id, busy ? t(sign.dataset.says) : '');
  sign.previousElementSibling.ariaDisabled = busy ? 'true' : null;
}

function renderBar(job, shown) {
  write('job-title', t('job', { id: job.job_id }));
  write('job-state', t(`state.${shown}`));
  $('job-state').className = views.pillClass(shown);
  fill('steps', views.steps(shown));
  $('stop').disabled = !['starting', 'running', 'review'].includes(shown);
}

function renderJob(open, record, shown) {
  fill('ending', attempts.ending(record, shown), open.calledOff && views.notice('warn', t('ending.called_off')));
  $('recover').hidden = !record.needs_recovery;

  $('prepare').hidden = shown !== 'admitted';
  $('prepare-button').disabled = !isOpen(state.status);
  $('prepare-button').classList.toggle('primary', !open.permission);
  $('start').hidden = !open.permission;
  fill('permission', open.permission && views.permission(open.permission));

  $('comparison').hidden = ['starting', 'running', 'died'].includes(shown);
  fill('tables', tables.comparison(record));
  $('run').hidden = !record.run;
  write('progress', record.run ? attempts.progress(record) : '');
  fill('viewer', record.run && attempts.viewer(record.run, open.film(record.run_id)));

  $('review').hidden = shown !== 'review';
  $('export').hidden = shown !== 'approved';
  fill('exported', record.export && views.exported(record));
  renderReconcile(record);

  $('earlier').hidden = record.reconciliations.length === 0;
  fill('attempts', attempts.earlier(record.reconciliations, open));
  fill('assignment', views.assignment(record));
  write('record', JSON.stringify(record, null, 2));
}

function renderReconcile({ state: at, run, reconciliations, needs_recovery: needsRecovery }) {
  const left = MAX_RECONCILIATIONS - reconciliations.length;
  const obstacle = (left === 0 && 'reconcile.spent') || (!run?.cleanup && 'reconcile.wait');
  $('reconcile').hidden = needsRecovery || (at !== 'stopped' && at !== 'interrupted');
  $('reconcile-fields').hidden = Boolean(obstacle);
  write('reconcile-help', t(obstacle || 'reconcile.help', { left }));
}

function renderQuestion({ asking }) {
  if (asking && !$('withdraw').open) $('withdraw').showModal();
  if (!asking) $('withdraw').close();
}
