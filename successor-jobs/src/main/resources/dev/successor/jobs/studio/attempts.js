// How an attempt went, the current one or an earlier one: its ending, its progress, its screenshots.

import { h } from './dom.js';
import { comparison } from './tables.js';
import { detail, english, facts, heading, notice, pillClass, reason } from './views.js';
import { days, knows, t, time } from './words.js';

function wrongLimit({ maxDeliveryDays: shown }, { maxDeliveryDays: wanted }) {
  return Number.isInteger(shown) && shown !== wanted && t('ending.limit', { shown: days(shown), wanted: days(wanted) });
}

function failure({ error: code, error_message: error, run, spec, observed_comparison: observed }) {
  if (observed) return notice('bad', t('ending.wrong'), wrongLimit(observed, spec));
  const cause = run.state === 'review' ? t('ending.unread') : heading(code);
  return notice('bad', t('ending.interrupted'), cause, code !== 'owner_lost' && detail({ error }));
}

function headline(record, phase) {
  switch (phase) {
    case 'starting':
      return notice('busy', t('pending.chain'), t('ending.starting'));
    case 'approved':
    case 'rejected':
      return notice(phase === 'approved' ? 'good' : 'bad', t(`ending.${phase}`), record.local_review.note);
    case 'interrupted':
      return failure(record);
    case 'quarantined':
      return notice('bad', t('ending.quarantined'), detail({ error: record.error_message }));
    case 'stopped':
      return notice('bad', t('ending.stopped'), record.needs_recovery && t('ending.died'));
    case 'died':
    case 'withdrawn':
      return notice('bad', t(`ending.${phase}`));
    default:
      return null;
  }
}

/** What is under way in a live run is not unknown yet. */
function unknownEffects({ run, unknown_effects: effects, needs_recovery: needsRecovery }) {
  if (!run?.cleanup && !needsRecovery) return null;
  const word = ({ kind, action }) =>
    t(knows(`unknown.${kind}`) ? `unknown.${kind}` : 'unknown.other', { action: action && deed(action) });
  return effects.length > 0 && notice('warn', t('unknown'), ...effects.map(word));
}

export const ending = (record, phase) => [headline(record, phase), unknownEffects(record)];

function activity({ state, run, needs_recovery: needsRecovery }) {
  if (run.cleanup) return run.cleanup;
  if (needsRecovery) return 'died';
  return state === 'running' ? (run.pending ?? 'open') : 'stopping';
}

export function progress(record) {
  const { run, permission: { limits } } = record;
  return [
    t('run.turns', { used: run.turns_reserved, most: limits.turns }),
    t('run.actions', { used: run.actions_reserved, most: limits.actions }),
    t(`run.${activity(record)}`),
  ].join(' · ');
}

function deed({ type, x, y, keys }) {
  const where = keys?.join('+') ?? (x === undefined ? '' : `(${x}, ${y})`);
  return `${t(`action.${type}`)} ${where}`.trim();
}

/** Says what led to a screenshot: the first shows the page as it opened. */
const caption = (run, index) => (index === 0 ? t('screen.first') : `${index}. ${deed(run.events[index - 1].action)}`);

/** At full size the picture scrolls in its frame, which then takes the focus so that the arrow keys move it. */
function screen(run, { pictures, enlarged }, index) {
  const { src, failure: lost } = pictures[index];
  if (!src) return notice('bad', t('screen.lost'), reason(lost));
  const label = t('screen', { caption: caption(run, index) });
  return h('div', { class: enlarged ? 'shot enlarged' : 'shot' },
    h('button', {
      type: 'button',
      'data-item': `${run.run_id} size`,
      'data-run': run.run_id,
      'data-size': '',
      'aria-pressed': String(enlarged),
    }, t('screen.enlarge')),
    h('div', enlarged ? { tabindex: 0, role: 'group', 'aria-label': label } : {},
      h('img', { class: 'screen', src, width: 1024, height: 768, alt: label })));
}

export function viewer(run, film) {
  const chosen = film.chosen ?? film.pictures.length - 1;
  const frame = ({ src }, index) =>
    h('li', {},
      h('button', {
        type: 'button',
        'data-item': `${run.run_id} ${index}`,
        'data-run': run.run_id,
        'data-picture': index,
        'aria-pressed': String(index === chosen),
      }, src && h('img', { src, alt: '' }), caption(run, index)));
  return [
    chosen < 0
      ? h('p', { class: 'empty' }, t('screen.none'))
      : h('div', { class: 'viewer' },
        screen(run, film, chosen),
        h('ol', { class: 'film', 'aria-label': t('run') }, film.pictures.map(frame))),
    run.completion_claim ? facts(['run.claim', english(run.completion_claim)]) : null,
  ];
}

function closedAttempt(record, film) {
  const phase = record.withdrawn ? 'withdrawn' : record.state;
  return [
    h('p', { class: 'quiet' },
      h('span', { class: pillClass(phase) }, t(`state.${phase}`)), ` ${time(Date.parse(record.updated_at) / 1000)}`),
    ending(record, phase),
    h('button', { type: 'button', 'data-item': record.run_id, 'data-run': record.run_id, 'aria-expanded': String(film.open) },
      t(film.open ? 'earlier.close' : 'earlier.open')),
    film.open && h('div', { class: 'evidence' },
      record.observed_comparison && comparison(record),
      h('p', { class: 'quiet' }, progress(record)),
      viewer(record.run, film)),
  ];
}

/** Lists the attempts that reconciliations closed, newest first. */
export const earlier = (reconciliations, desk) =>
  reconciliations.map(({ prior_revision: revision, note, run_id: runId }, index) => {
    const { record, failure: lost } = desk.earlier.get(revision) ?? {};
    return h('li', {},
      h('h4', {}, t('earlier.attempt', { number: index + 1 })),
      record && closedAttempt(record, desk.film(runId)),
      lost && notice('bad', heading(lost.code), detail(lost)),
      facts(['reconciliation', note]));
  }).reverse();
