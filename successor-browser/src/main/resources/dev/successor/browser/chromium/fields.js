// What fields hold, and the code editors that draw their text themselves and take keys out of sight.

const EDITORS = '.monaco-editor, .CodeMirror, .cm-editor, .ace_editor, .xterm';
const EDITOR_INPUTS = 'textarea:not([aria-hidden=true], :disabled), .native-edit-context, .cm-content';
const EDITOR_LINES = '.view-lines, .CodeMirror-code, .ace_text-layer, .xterm-rows';
const MAX_EDITOR_NESTING = 3;

// A field stays a password after "show password" has changed its type.
const passwords = new WeakSet();

function isSecret(element) {
  if (tagOf(element) !== 'input') return false;
  if (isPassword(element) || /one-time-code|cc-csc/.test(element.autocomplete)) passwords.add(element);
  return passwords.has(element);
}

const isToggle = (element) => is(element, 'input[type=checkbox], input[type=radio]');
const isFileInput = (element) => is(element, 'input[type=file]');
/** Pages often hide such an input, and style its label in its place. */
const isStyledByLabel = (element) => isToggle(element) || isFileInput(element);

/** Returns the element that draws an input's text in its stead, if one does. */
function surfaceOf(input) {
  if (!input.checkVisibility({ visibilityProperty: true })) return null;
  const known = input.closest(EDITORS);
  // An editor may hold ordinary fields too, as for searching.
  if (known) return first(known, EDITOR_INPUTS) === input ? known : null;
  if (!is(input, 'textarea:read-write')) return null;
  const isRoomy = (element) => widthOf(boxOf(element)) >= 20 && heightOf(boxOf(element)) >= 10;
  const style = getComputedStyle(input);
  const holder = parentOf(input);
  const isTuckedAway = !isRoomy(holder) && getComputedStyle(holder).overflow === 'hidden';
  if (isRoomy(input) && opacityOf(style) > FAINTEST && !isTuckedAway) return null;
  const surface = ancestry(holder).take(MAX_EDITOR_NESTING).find(isRoomy);
  if (!surface || is(surface, 'html, body, form') || every(surface, 'input, textarea, select').length > 1) return null;
  const { cursor, position } = getComputedStyle(surface);
  return cursor === 'text' || position !== 'static' || encloses(boxOf(surface), boxOf(input)) ? surface : null;
}

/** Maps the surface of each editor under a node to the element that takes its keys. */
const editorsIn = (root) =>
  new Map(
    every(root, EDITOR_INPUTS)
      .map((input) => [surfaceOf(input), input])
      .filter(([surface]) => surface),
  );

/** Returns the lines that an editor has drawn, which some keep in any order. */
function drawnText(surface, limit) {
  const lines = first(surface, EDITOR_LINES);
  if (!lines) return textWithin(first(surface, '.cm-content') ?? surface, limit);
  return [...lines.children]
    .sort((a, b) => boxOf(a).top - boxOf(b).top)
    .map((line) => (first(line, 'pre') ?? line).textContent.replaceAll('\xa0', ' ').replaceAll('\u200b', ''))
    .join('\n');
}

/**
 * Returns the `value` of a field. For an editor that is only what the document shows of it, which is `partial` unless
 * it is known to be all; the JVM then asks the editor itself.
 */
function fieldValue(field, limit) {
  if (isSecret(field)) return { value: '' };
  const surface = is(field, EDITOR_INPUTS) && surfaceOf(field);
  const { isContentEditable, editContext, value } = plain(field);
  let text = editContext?.text ?? value ?? '';
  let partial = false;
  if (surface) {
    const drawn = drawnText(surface, limit + 1);
    const letters = (words) => words.replace(/[\s\d]+/g, '');
    // The well-known editors keep only a window on their text in the input, and draw only the lines in view.
    partial = is(surface, EDITORS) || !letters(text).includes(letters(drawn));
    if (partial) text = drawn;
  } else if (isContentEditable && !is(field, 'input, textarea')) {
    text = textWithin(field, limit + 1);
  }
  return { value: text.slice(0, limit), partial: partial || text.length > limit, editor: !!surface };
}

const usableOptions = (select) => [...select.options].filter((o) => !is(o, ':disabled, [hidden], [hidden] > *'));
const chosenLabels = (select) => [...select.selectedOptions].map((option) => squeeze(option.label)).join(', ');
