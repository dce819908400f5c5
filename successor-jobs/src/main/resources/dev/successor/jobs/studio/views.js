// Turns the server's records into nodes. Nothing here keeps state or calls the server.

import { h } from './dom.js';
import { days, knows, number, t, time } from './words.js';

const TONES = {
  running: 'busy',
  review: 'warn',
  approved: 'good',
  rejected: 'bad',
  interrupted: 'bad',
  stopped: 'bad',
  quarantined: 'bad',
};
const STEPS = ['admit', 'execute', 'review', 'export'];
const STEP_OF = { review: 2, rejected: 2, approved: 3 };
const NO_EVIDENCE = [{ status: 'not_run' }, { status: 'not_shown' }, { status: 'not_commissioned' }];

const hash = (text) => h('span', { class: 'hash' }, text);
// What the server, the page and the model say is in English, whatever the studio's language.
const english = (text) => text && h('span', { lang: 'en' }, text);
const rows = (pairs) => pairs.flatMap(([key, value]) => [h('dt', {}, t(key)), h('dd', {}, value)]);
const facts = (...pairs) => h('dl', {}, rows(pairs.filter(Boolean)));

export const pillClass = (state) => `pill ${TONES[state] ?? ''}`;

export const notice = (tone, headline, ...details) =>
  h('p', { class: `notice ${tone}` }, h('strong', {}, headline), details.map((d) => d && h('span', {}, d)));

export const failure = ({ reason, message }) =>
  notice('bad', t(knows(`error.${reason}`) ? `error.${reason}` : 'error.other'), english(message));

export const levels = (evidence = NO_EVIDENCE) =>
  evidence.map(({ status }, index) =>
    h('li', {},
      h('div', {},
        h('strong', {}, t(`level.${index + 1}`)),
        h('span', { class: `pill ${['scripted', 'synthetic', 'inspected'].includes(status) ? 'busy' : ''}` },
          t(`level.${status}`))),
      h('p', {}, t(`level.${status}.help`))));

export const history = (records, selected) =>
  records.map(({ binding, job_id: id, state }) =>
    h('li', {},
      h('button', { type: 'button', 'data-item': binding, 'aria-current': String(binding === selected) },
        h('span', {}, t('job', { id })),
        h('span', { class: pillClass(state) }, t(`state.${state}`)))));

export function setup({ identity, profiles: { market, executor } }) {
  const missing = () => h('span', { class: 'pill warn' }, t('setup.missing'));
  return rows([
    ['setup.market', market ? [t('chain', { id: market.chain_id }), h('br', {}), hash(market.node)] : missing()],
    ['provider', executor ? [executor.model, h('br', {}), hash(executor.base_url)] : missing()],
    ['setup.identity', hash(identity.split(':').pop())],
  ]);
}

export function closed({ control, profile_problems: problems }) {
  const causes = Object.values(problems).map(english);
  return [
    causes.length > 0 && notice('warn', t('closed'), ...causes),
    control === 'paused' && notice('warn', t('error.paused')),
  ];
}

export function steps(state) {
  const current = STEP_OF[state] ?? 1;
  return STEPS.map((step, index) =>
    h('li', { class: index < current && 'done', 'aria-current': index === current && 'step' }, t(`step.${step}`)));
}

function table(caption, columns, body, foot = []) {
  return h('div', { class: 'scroll' },
    h('table', {},
      h('caption', {}, caption),
      h('thead', {}, h('tr', {}, columns.map((key) => h('th', { scope: 'col' }, t(key))))),
      h('tbody', {}, body),
      h('tfoot', {}, foot)));
}

const quotes = (spec) =>
  table(t('quotes'), ['supplier', 'quantity', 'unit', 'shipping', 'delivery'],
    spec.quotes.map((quote) =>
      h('tr', {},
        h('th', { scope: 'row' }, quote.supplier),
        [quote.quantity, quote.unitCents, quote.shippingCents].map((value) => h('td', {}, number(value))),
        h('td', {}, days(quote.deliveryDays)))));

export const preview = (spec) => [
  facts(['spec.hash', hash(spec.spec_hash)], ['spec.size', number(spec.bytes)], ['limit', days(spec.maxDeliveryDays)]),
  quotes(spec),
];

/** Lays out one comparison and marks where it departs from the expected. It may have any shape. */
function comparisonTable(caption, shown, expected) {
  const plain = (value) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? '—'));
  const cell = (value, wanted, type, spell, colspan) =>
    h('td', { class: value !== wanted && 'bad', colspan }, typeof value === type ? spell(value) : plain(value));
  const yesNo = (value) => t(value ? 'yes' : 'no');
  const total = (key, field, type, spell) =>
    h('tr', {}, h('th', { scope: 'row' }, t(key)), cell(shown[field], expected[field], type, spell, 2));
  const body = (Array.isArray(shown.quotes) ? shown.quotes : []).map((row, index) => {
    const wanted = expected.quotes[index] ?? {};
    return h('tr', { class: row?.supplier === shown.recommendedSupplier && 'winner' },
      h('th', { scope: 'row', class: row?.supplier !== wanted.supplier && 'bad' }, plain(row?.supplier)),
      cell(row?.totalCents, wanted.totalCents, 'number', number),
      cell(row?.eligible, wanted.eligible, 'boolean', yesNo));
  });
  return table(caption, ['supplier', 'total', 'eligible'], body, [
    total('limit', 'maxDeliveryDays', 'number', days),
    total('recommended', 'recommendedSupplier', 'object', (value) => (value ? plain(value) : t('nobody'))),
    total('purchase', 'purchaseExecuted', 'boolean', yesNo),
  ]);
}

export function comparison({ spec, result, observed_comparison: observed }) {
  const expected = spec.expected_comparison;
  return [
    observed && (result ? notice('good', t('comparison.same')) : notice('bad', t('comparison.different'))),
    h('div', { class: 'pair' },
      observed
        ? comparisonTable(t('comparison.observed'), observed, expected)
        : h('p', { class: 'empty' }, t('comparison.none')),
      comparisonTable(t('comparison.expected'), expected, expected)),
  ];
}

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

export function ending({ state, error_message: message, local_review: review, run_id: id, observed_comparison: seen }) {
  if (review) return notice(TONES[state], t(`ending.${state}`), review.note);
  if (!message) return null;
  if (state === 'interrupted' && seen) return notice('bad', t('ending.wrong'), english(message));
  return notice('bad', t(`ending.${state}`), state !== 'stopped' && english(message),
    state === 'quarantined' && t('ending.recover', { id }));
}

export const progress = ({ run, permission: { limits } }) =>
  [
    t('run.turns', { used: run.turns_reserved, most: limits.turns }),
    t('run.actions', { used: run.actions_reserved, most: limits.actions }),
    t(run.cleanup ? `run.${run.cleanup}` : `run.${run.pending ?? 'open'}`),
  ].join(' · ');

/** Says what led to a screenshot: the first shows the page as it opened. */
export function caption(run, index) {
  if (index === 0) return t('screen.first');
  const { type, x, y, keys } = run.events[index - 1].action;
  const detail = keys?.join('+') ?? (x === undefined ? '' : `(${x}, ${y})`);
  return `${index}. ${t(`action.${type}`)} ${detail}`.trim();
}

export const film = (run, pictures, chosen) =>
  pictures.map((src, index) =>
    h('li', {},
      h('button', { type: 'button', 'data-item': String(index), 'aria-pressed': String(index === chosen) },
        h('img', { src, alt: '' }),
        caption(run, index))));

export const claim = (run) => run.completion_claim && facts(['run.claim', english(run.completion_claim)]);

export const exported = (delivery) => [
  facts(['export.hash', hash(delivery.result_hash)], ['setup.identity', hash(delivery.source_key)]),
  notice('good', t('export.done'), t('export.next')),
];

export const assignment = ({ observation, reconciliations, revision, result_hash: result, spec }) => [
  quotes(spec),
  facts(
    ['registry', [`${t('chain', { id: observation.chain_id })} · `, hash(observation.registry)]],
    ['employer', hash(observation.employer)],
    ['worker', hash(observation.worker)],
    ['transaction', hash(observation.assignment_transaction)],
    ['spec.hash', hash(observation.spec_hash)],
    ['deadline', time(observation.deadline)],
    ['checkpoint', `${number(Number(observation.block_number))} · ${time(observation.observed_at)}`],
    ['revision', number(revision)],
    result && ['result', hash(result)],
    ...reconciliations.map(({ note }) => ['reconciliation', note])),
];
