// The quotes and the comparisons, as tables that show every column at any width.

import { h } from './dom.js';
import { days, number, t } from './words.js';

function table(caption, columns, body, foot = []) {
  return h('table', {},
    h('caption', {}, caption),
    h('thead', {}, h('tr', {}, columns.map((key) => h('th', { scope: 'col' }, t(key))))),
    h('tbody', {}, body),
    h('tfoot', {}, foot));
}

/** Where five columns do not fit, each cell goes under a copy of its heading. */
export function quotes(spec) {
  const cell = (key, text) => h('td', { 'data-heading': t(key) }, text);
  return h('div', { class: 'quotes' },
    table(t('quotes'), ['supplier', 'quantity', 'unit', 'shipping', 'delivery'],
      spec.quotes.map((quote) =>
        h('tr', {},
          h('th', { scope: 'row' }, quote.supplier),
          cell('quantity', number(quote.quantity)),
          cell('unit', number(quote.unitCents)),
          cell('shipping', number(quote.shippingCents)),
          cell('delivery', days(quote.deliveryDays))))));
}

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

/** Only a result that can still be delivered is shown as good. */
function verdict({ state, result, withdrawn }) {
  if (!result) return ['bad', 'different'];
  if (withdrawn) return ['plain', 'withdrawn'];
  return state === 'rejected' ? ['plain', 'rejected'] : ['good', 'same'];
}

export function comparison(record) {
  const { spec: { expected_comparison: expected }, observed_comparison: observed } = record;
  const [tone, words] = verdict(record);
  return [
    observed && h('p', { class: `notice ${tone}` }, h('strong', {}, t(`comparison.${words}`))),
    h('div', { class: 'pair' },
      observed
        ? comparisonTable(t('comparison.observed'), observed, expected)
        : h('p', { class: 'empty' }, t('comparison.none')),
      comparisonTable(t('comparison.expected'), expected, expected)),
  ];
}
