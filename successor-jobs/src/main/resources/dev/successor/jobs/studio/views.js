// Turns the server's records into nodes. Nothing here keeps state or calls the server.

import { h } from './dom.js';
import { quotes } from './tables.js';
import { days, explain, knows, number, t, time } from './words.js';

const TONES = {
  starting: 'busy',
  running: 'busy',
  review: 'warn',
  approved: 'good',
  rejected: 'bad',
  interrupted: 'bad',
  stopped: 'bad',
  withdrawn: 'bad',
  died: 'bad',
  quarantined: 'bad',
};
const STEPS = ['admit', 'execute', 'review', 'export'];
const STEP_OF = { review: 2, rejected: 2, approved: 3 };
const CHECKS_THE_CHAIN = ['admit', 'prepare', 'export'];
const NO_EVIDENCE = [{ status: 'not_run' }, { status: 'not_shown' }, { status: 'not_commissioned' }];

const hash = (text) => h('span', { class: 'hash' }, text);
// What the page and the model say is in English, whatever the studio's language.
export const english = (text) => h('span', { lang: 'en' }, text);
const chain = ({ chain_id: id }) => t('chain', { id: String(id) });
const rows = (pairs) => pairs.flatMap(([key, value]) => [h('dt', {}, t(key)), h('dd', {}, value)]);
export const facts = (...pairs) => h('dl', {}, rows(pairs.filter(Boolean)));

export const pillClass = (phase) => `pill ${TONES[phase] ?? ''}`;

export const notice = (tone, headline, ...details) =>
  h('div', { class: `notice ${tone}` }, h('strong', {}, headline), details.map((d) => (d ? h('div', {}, d) : null)));

export const heading = (code) => t(knows(`error.${code}`) ? `error.${code}` : 'error.other');

/** Words a failure's cause. One that is known only in English goes in a fold that says so. */
export const detail = (failure) =>
  failure.error && (explain(failure) ?? h('details', {}, h('summary', {}, t('original')), english(failure.error)));

/** Says what is wrong where there is room for one sentence. */
export const reason = (failure) =>
  (failure.error && explain(failure)) ?? [heading(failure.code), detail(failure)];

export function problems({ problem, unreadable, record, pending }) {
  const refusal = pending.has('prepare') ? null : record?.start_refusal;
  const failure = (each) => each && notice('bad', heading(each.code), detail(each));
  const toldTwice = refusal && refusal.error === problem?.error;
  return [
    failure(unreadable),
    refusal && notice('bad', t('start.refused'), reason(refusal)),
    !toldTwice && failure(problem),
  ];
}

export const levels = (evidence = NO_EVIDENCE) =>
  evidence.map(({ status }, index) =>
    h('li', {},
      h('div', {},
        h('strong', {}, t(`level.${index + 1}`)),
        h('span', { class: `pill ${['scripted', 'synthetic', 'inspected'].includes(status) ? 'busy' : ''}` },
          t(`level.${status}`))),
      h('p', {}, t(`level.${status}.help`))));

/** Tells, away from a desk, that a request of its is under way or has failed. */
export function activity({ pending, problem, faults }, refused) {
  if (CHECKS_THE_CHAIN.some((name) => pending.has(name))) return h('span', { class: 'sign' }, t('pending.chain'));
  const failed = problem || refused || Object.values(faults).some(({ error }) => error);
  return failed ? h('span', { class: 'sign failed' }, t('jobs.failed')) : null;
}

export const listed = (job, phase, desk, selected) =>
  h('li', {},
    h('button', { type: 'button', 'data-item': job.binding, 'aria-current': String(job.binding === selected) },
      h('span', {}, t('job', { id: job.job_id })),
      h('span', { class: pillClass(phase) }, t(`state.${phase}`)),
      job.binding !== selected && activity(desk, job.start_refusal)));

export function setup({ identity, profiles: { market, executor } }) {
  const missing = () => h('span', { class: 'pill warn' }, t('setup.missing'));
  return rows([
    ['setup.market', market ? [chain(market), h('br', {}), hash(market.node)] : missing()],
    ['provider', executor ? [executor.model, h('br', {}), hash(executor.base_url)] : missing()],
    ['setup.identity', hash(identity.split(':').pop())],
  ]);
}

const forShell = (word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function closed({ control, home, profile_failures: failures }) {
  const causes = Object.values(failures).map(reason);
  return [
    causes.length > 0 && notice('warn', t('closed'), ...causes),
    control === 'paused' &&
      notice('warn', t('error.paused'), t('paused.help'), hash(`successor --home ${forShell(home)} unpause`)),
  ];
}

export function steps(phase) {
  const current = STEP_OF[phase] ?? 1;
  return STEPS.map((step, index) =>
    h('li', { class: index < current && 'done', 'aria-current': index === current && 'step' }, t(`step.${step}`)));
}

export const preview = (spec) => [
  facts(['spec.hash', hash(spec.spec_hash)], ['spec.size', number(spec.bytes)], ['limit', days(spec.maxDeliveryDays)]),
  quotes(spec),
];

export const permission = (granted) => [
  facts(
    ['assignment', [`${t('job', { id: granted.assignment.job_id })} · `, hash(granted.assignment.worker)]],
    ['goal', english(granted.goal)],
    ['provider', [`${granted.executor_profile.model} · ${granted.executor_profile.provider} · `,
      hash(granted.executor_profile.base_url)]],
    ['image', hash(granted.executor_profile.image)],
    ['limits', t('limits.value', granted.limits)],
    ['permit', hash(granted.permit)]),
  notice('warn', t('cost'), t(granted.scripted ? 'cost.scripted' : 'cost.live')),
];

export const exportName = ({ job_id: id, observation }) => `job-${id}-chain-${observation.chain_id}-delivery.json`;

export const exported = (record) => [
  facts(
    ['export.hash', hash(record.export.result_hash)],
    ['export.file', exportName(record)],
    ['setup.identity', hash(record.export.source_key)]),
  notice('good', t('export.done'), t('export.next')),
];

export const assignment = ({ observation, revision, result_hash: result, spec }) => [
  quotes(spec),
  facts(
    ['registry', [`${chain(observation)} · `, hash(observation.registry)]],
    ['employer', hash(observation.employer)],
    ['worker', hash(observation.worker)],
    ['transaction', hash(observation.assignment_transaction)],
    ['spec.hash', hash(observation.spec_hash)],
    ['deadline', time(observation.deadline)],
    ['checkpoint', `${number(Number(observation.block_number))} · ${time(observation.observed_at)}`],
    ['revision', number(revision)],
    result && ['result', hash(result)]),
];
