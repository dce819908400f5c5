// Stands in for what a browser draws outside the page, where clicks cannot reach.

const PICKED_INPUTS = ['date', 'time', 'datetime-local', 'month', 'week', 'color'];
const PICKING = 'data-successor-picking';

const remarks = new Set();
const pageSheet = new CSSStyleSheet();
const pickerSheet = new CSSStyleSheet();
pageSheet.replaceSync(':root { caret-animation: manual !important }');
let picking = null;

function adopt(root, sheet) {
  // A sheet belongs to one document, and a window can outlive its first.
  try {
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  } catch {
    const copy = new CSSStyleSheet();
    copy.replaceSync([...sheet.cssRules].map((rule) => rule.cssText).join(''));
    root.adoptedStyleSheets = [...root.adoptedStyleSheets.filter((old) => old.from !== sheet), copy];
    copy.from = sheet;
  }
}

/** Makes a select that is about to open draw its list in the page, and keep its size. */
function drawListInPage(select) {
  const style = getComputedStyle(select);
  if (select.multiple || select.size > 1 || select.matches(':open')) return;
  picking?.removeAttribute(PICKING);
  pickerSheet.replaceSync(`
    [${PICKING}] {
      appearance: base-select !important; box-sizing: border-box !important;
      width: ${select.offsetWidth}px !important; height: ${select.offsetHeight}px !important;
      min-width: 0 !important; min-height: 0 !important; padding: ${style.padding} !important;
      font: ${style.font}; border-radius: ${style.borderRadius};
      align-items: center; white-space: nowrap; overflow: clip;
    }
    [${PICKING}]::picker-icon, [${PICKING}] option::checkmark { display: none }
    [${PICKING}]::picker(select) { appearance: base-select !important }
    :where([${PICKING}] option:checked) { background: SelectedItem; color: SelectedItemText }`);
  adopt(select.getRootNode(), pickerSheet);
  (picking = select).setAttribute(PICKING, '');
  getComputedStyle(select).appearance;
}

function restoreClosedList() {
  if (picking && !picking.matches(':open')) {
    picking.removeAttribute(PICKING);
    picking = null;
  }
}

const hasPicker = (element) => element.localName === 'input' && PICKED_INPUTS.includes(element.type);

const opensPicker = ({ key, altKey }) =>
  key === ' ' || key === 'F4' || (altKey && (key === 'ArrowDown' || key === 'ArrowUp'));

function refusePicker(event, input) {
  event.preventDefault();
  input.focus();
  remarks.add(input.type);
}

function onInput(event) {
  if (!event.isTrusted) return;
  const path = event.composedPath();
  const target = path[0];
  const opening = event.type === 'keydown' && opensPicker(event);
  if (event.type === 'pointerdown') {
    if (path.some((node) => node.matches?.(':disabled:not(fieldset)'))) remarks.add('disabled');
  } else if (target.localName === 'select') {
    if (event.type === 'mousedown' || opening || event.key === 'Enter') drawListInPage(target);
  } else if (hasPicker(target) && (event.type === 'click' || opening)) {
    refusePicker(event, target);
  }
}

function watchInput(root) {
  for (const type of ['pointerdown', 'mousedown', 'click', 'keydown']) {
    root.addEventListener(type, onInput, true);
  }
}

wrap(HTMLSelectElement.prototype, 'showPicker', (original, select) => {
  drawListInPage(select);
  original.call(select);
});
wrap(HTMLInputElement.prototype, 'showPicker', (original, input) => {
  if (!hasPicker(input)) return original.call(input);
  input.focus();
  remarks.add(input.type);
});
wrap(window, 'print', () => void remarks.add('print'));

// The real window is tiny, and pages choose layouts by its size.
for (const [name, side] of [['outerWidth', 'width'], ['outerHeight', 'height']]) {
  Object.defineProperty(window, name, { get: () => screen[side] });
}

// Another scheme would be handed to another program.
window.navigation?.addEventListener('navigate', (event) => {
  if (!/^(https?|about|blob|data|javascript):/.test(event.destination.url)) event.preventDefault();
});

// WebRTC opens sockets of its own, which the router would never see.
delete window.RTCPeerConnection;
delete window.webkitRTCPeerConnection;
