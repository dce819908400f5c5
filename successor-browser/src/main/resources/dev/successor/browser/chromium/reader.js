// Reads the document from a world of its own, where the page's scripts cannot change the answers.

const MAX_NAME = 10000;
const MAX_CONTENT = 400;
const WHOLE_VALUE_INPUTS = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];
const BUTTON_INPUTS = ['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file'];
const CONTROL_ROLES = `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio
  option treeitem combobox textbox searchbox slider spinbutton`.split(/\s+/);
const CONTROLS = `a[href], area[href], button, input, select, textarea, option, summary,
  [contenteditable]:read-write, [draggable=true], [onclick]:not(body),
  ${CONTROL_ROLES.map((role) => `[role=${role}]`)}`;

function* elementsIn(root) {
  for (const element of root.querySelectorAll('*')) {
    yield element;
    if (plain(element).shadowRoot) yield* elementsIn(element.shadowRoot);
  }
}

// Quicker than `plain`, for what is asked of every element at every step.
const shadowRootOf = Object.getOwnPropertyDescriptor(Element.prototype, 'shadowRoot').get;

/** Returns the rendered text. `innerText` skips shadow trees, so their hosts are taken apart. */
function text(limit) {
  if (!document.body) return document.documentElement?.textContent.slice(0, limit) ?? '';
  if (!innerWidth || !document.body.checkVisibility()) return '';
  const composed = new Set();
  const findHosts = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let element; (element = walker.nextNode()); ) {
      const shadow = shadowRootOf.call(element);
      if (shadow) findHosts(shadow);
      if (shadow || (root.host && tagOf(element) === 'slot')) {
        for (let up = element; up && !composed.has(up); up = plain(up).parentElement) composed.add(up);
      }
    }
  };
  const render = (drawn) => {
    const node = plain(drawn);
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, ' ');
    if (node.nodeType !== Node.ELEMENT_NODE) return '';
    const { display } = getComputedStyle(drawn);
    if (display !== 'contents' && !node.checkVisibility({ visibilityProperty: true })) return '';
    if (node.localName === 'br') return '\n';
    const assigned = node.assignedNodes?.() ?? [];
    const children = assigned.length ? assigned : (node.shadowRoot ?? node).childNodes;
    const inner =
      composed.has(drawn) || display === 'contents'
        ? [...children].map(render).join('')
        : (node.innerText ?? '');
    return /^(inline|contents)/.test(display) ? inner : `\n${inner}\n`;
  };
  findHosts(document);
  const all = composed.has(document.body)
    ? render(document.body).replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : gap)).trim()
    : document.body.innerText;
  return all.slice(0, limit);
}

function focusIn(root) {
  let element = root.activeElement;
  while (element && plain(element).shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

const showsHand = (element) => !!element && getComputedStyle(element).cursor === 'pointer';
const startsHand = (element) => showsHand(element) && !showsHand(parentOf(element));

/** Returns the control that a click on a node operates, or else the node's own element. */
function operated(node) {
  const hit = plain(node).nodeType === Node.ELEMENT_NODE ? node : (node.element ?? parentOf(node));
  const path = [];
  let control = null;
  for (const element of ancestry(hit)) {
    path.push(element);
    if (tagOf(element) === 'label' && element.control) control = element.control;
    else if (is(element, CONTROLS) || startsHand(element)) control = element;
    if (control) break;
  }
  if (!hit) return hit;
  // Only an editor on the way there matters, which spares a search of the whole document.
  const [root, top] = [plain(hit).getRootNode(), path.at(-1)];
  const editors = editorsIn(plain(top).getRootNode() === root ? top : root);
  return editors.get(path.find((element) => editors.has(element))) ?? control ?? hit;
}

const isPassword = (element) =>
  element.localName === 'input' &&
  (element.type === 'password' ||
    /password/.test(element.autocomplete) ||
    getComputedStyle(element).webkitTextSecurity !== 'none');

const takesText = (element) =>
  is(element, ':read-write') ||
  !!plain(element).editContext ||
  (element.localName === 'input' &&
    !BUTTON_INPUTS.includes(element.type) &&
    !element.matches(':disabled, [readonly]'));

/** Names the button that Enter in a field would press. */
function submitter(field) {
  if (field.localName !== 'input' || !field.form || field.matches('[type=button], [type=submit]')) return '';
  const buttons = field.getRootNode().querySelectorAll(':is(button, [type=submit], [type=image]):default');
  const button = [...buttons].find((each) => each.form === field.form);
  return (button?.ariaLabel || button?.innerText || button?.value || button?.alt || '').slice(0, MAX_NAME).trim();
}

function describe(node) {
  const element = plain(node);
  const control = element.matches(CONTROLS) || showsHand(node);
  // An authority judges a control by all its words, whereas long content is prose and has no name.
  const isNamed = !element.matches('html, body, textarea') && (control || element.textContent.length < MAX_CONTENT);
  return {
    origin,
    control,
    editor: is(node, EDITOR_INPUTS) && !!surfaceOf(node),
    password: isPassword(element),
    account: element.localName === 'input' && /username|email/.test(element.autocomplete + element.type),
    editable: takesText(node),
    multiline: element.localName === 'textarea' || element.isContentEditable === true || !!element.editContext,
    chooses: element.matches('select, option'),
    wholeValue: element.localName === 'input' && WHOLE_VALUE_INPUTS.includes(element.type),
    submitter: submitter(element),
    words: isNamed && !takesText(node) ? (element.innerText ?? '').replace(/\s+/g, ' ').trim().slice(0, MAX_NAME) : '',
  };
}

/** Returns what is under a point, what a click there operates, and its description. */
function describeAt(x, y) {
  const hit = document.elementFromPoint(x, y);
  if (!hit || is(hit, 'iframe, frame, object, embed')) return null;
  const element = operated(hit);
  return [hit, element, describe(element)];
}

/** Sets a date, color or slider as its picker would, if the text is a value that it can hold. */
function pick(input, typed) {
  const value = input.type === 'color' ? typed.trim().toLowerCase() : typed.trim();
  const trial = input.cloneNode();
  trial.value = value;
  const held = ['color', 'range'].includes(input.type) ? trial.value === value : trial.value !== '';
  if (held) {
    input.value = value;
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    input.dispatchEvent(new Event('change', { bubbles: true }));
  }
  return held;
}

/** Types into this document alone, wherever a script moves the focus meanwhile. */
function insert(element, secret) {
  const key = [...secret].at(-1);
  const press = (type) => element.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, composed: true }));
  press('keydown');
  const inserted = document.execCommand('insertText', false, secret);
  press('keyup');
  return inserted;
}

globalThis.reader = {
  text,
  focusIn,
  operated,
  describe,
  describeAt,
  listedName,
  isPassword,
  pick,
  insert,
  hasPassword: () => elementsIn(document).some(isPassword),
};
