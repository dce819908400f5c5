// Reads a field back, to tell whether it holds what was typed into it.

const QUOTED_VALUE = 200;
const MAX_BOXES = 64;
const BOX_NESTING = 4;
const SMALLEST_FIELD = 4;

let watched = null;

const collapsed = (text) => text.replace(/[\s\u200b\ufeff]+/g, ' ').trim();
const holds = (field) => (field.isContentEditable ? field.innerText : field.value);
const above = (node) => node.parentElement ?? node.parentNode?.host;

/** Tells whether a field is an editor's hidden sink for keys, which keeps none of them. */
function isSink(field) {
  const isTiny = ({ width, height }) => Math.min(width, height) < SMALLEST_FIELD;
  const parent = field.parentElement;
  return (
    !field.checkVisibility({ opacityProperty: true }) ||
    isTiny(field.getBoundingClientRect()) ||
    (!!parent && getComputedStyle(parent).overflow === 'hidden' && isTiny(parent.getBoundingClientRect()))
  );
}

/** Remembers what a field holds and where its caret is, before text replaces or joins that. */
function begin(field, replaces) {
  const before = holds(field);
  watched = null;
  if (typeof before !== 'string' || field.editContext) return;
  const hasCaret = typeof field.selectionStart === 'number';
  const around = hasCaret ? [before.slice(0, field.selectionStart), before.slice(field.selectionEnd)] : null;
  watched = {
    field,
    before,
    around: replaces ? ['', ''] : around,
    overwrites: getSelection().type === 'Range',
    isSecret: reader.isPassword(field) || /one-time-code|cc-csc/.test(field.autocomplete),
  };
}

function* inputsIn(root) {
  for (const element of root.querySelectorAll('*')) {
    if (element.localName === 'input') yield element;
    else if (element.shadowRoot) yield* inputsIn(element.shadowRoot);
  }
}

/** Tells whether a text runs on from a field into those beside it, as in a code's boxes. */
function isSpread(field, text) {
  let group = field;
  for (let depth = 0; depth < BOX_NESTING && (group = above(group)); depth++) {
    const boxes = [...inputsIn(group.shadowRoot ?? group).take(MAX_BOXES)];
    const values = boxes.slice(boxes.indexOf(field)).map((box) => box.value);
    let joined = '';
    if (values.some((value, index) => (joined += value) === text && index > 0)) return true;
  }
  return false;
}

/** Returns a date, time or color as its field would spell it, or nothing if it is not one. */
function standardForm(field, text) {
  const trial = field.cloneNode();
  trial.value = text.trim();
  return trial.value;
}

function isHeld({ before, around, overwrites }, field, text) {
  const value = holds(field);
  if (reader.describe(field).wholeValue) {
    // A date may also be typed as it is shown, and then it is enough that the field has one.
    const standard = standardForm(field, text);
    return standard ? value === standard : (value === '') === (text === '');
  }
  const plain = field.isContentEditable ? collapsed : (same) => same;
  if (!around) return plain(value).includes(plain(text)) && (value !== before || overwrites);
  const expected = around[0] + text + around[1];
  return plain(value) === plain(expected) || (value !== '' && isSpread(field, expected));
}

/** Returns the field, or the one that the page has drawn in its place. */
function current({ field }) {
  if (field.isConnected) return field;
  const focused = reader.focusIn(document);
  const label = (each) => [each.localName, each.id, each.name, each.ariaLabel, each.placeholder].join();
  return focused && label(focused) === label(field) ? focused : null;
}

/** Describes what the field holds if that is not the text. A field that is gone tells nothing. */
function check(text) {
  const field = watched && current(watched);
  if (!field || isSink(field) || isHeld(watched, field, text)) return null;
  const value = holds(field);
  if (watched.isSecret && value !== '') return {};
  return value.length > QUOTED_VALUE ? { length: [...value].length } : { value };
}

/** Remembers the list that an element is or is part of. */
function beginChoice(hit) {
  watched = { field: hit.closest('select') };
}

/** Describes what the list holds if that is not the options with some values. */
function checkChoice(values) {
  const list = watched && current(watched);
  const chosen = [...(list?.selectedOptions ?? [])];
  const sorted = (texts) => JSON.stringify([...texts].sort());
  if (!list || sorted(chosen.map((option) => option.value)) === sorted(values)) return null;
  return { value: chosen.map((option) => option.label).join(', ').slice(0, QUOTED_VALUE) };
}

globalThis.entry = { begin, check, beginChoice, checkChoice };
