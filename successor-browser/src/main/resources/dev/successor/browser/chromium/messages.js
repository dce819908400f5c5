// Tells the JVM of each alert, status and toast as it comes and goes.

const MESSAGES = `[role~=alert], [role~=status], [aria-live=polite], [aria-live=assertive], output,
  .alert, [class*=toast i], [class*=snackbar i], [class*=flash-], [id*=toast i], [id*=snackbar i]`;
const NO_MESSAGE = 'input, select, textarea, [role~=listbox], [role~=menu], [role~=tooltip]';
const LONGEST_MESSAGE = 1000;
const MAX_REGIONS = 200;
const MAX_NEWCOMERS = 10;
const MAX_TOUCHED = 50;
const SCAN_GAP = 40;

/** Each element that may hold a message, with the one that it shows, if any. */
const regions = new Map();
/** The nodes that have changed, and those that are searched throughout: what was added, or else a whole tree. */
const touched = new Set();
const unsearched = new Set();
const newcomers = [];
let messages = 0;
let scanTimer = null;
let nextScan = 0;

function noticeMessages(records) {
  for (const record of records) {
    const root = Node.prototype.getRootNode.call(record.target);
    // A long document is searched whole only when much of it has changed.
    if (root === document && touched.size + unsearched.size + record.addedNodes.length < MAX_TOUCHED) {
      touched.add(record.target);
      for (const node of record.addedNodes) unsearched.add(node);
    } else {
      unsearched.add(root);
    }
    const added = record.addedNodes[0];
    if (added instanceof HTMLElement && newcomers.length < MAX_NEWCOMERS) newcomers.push(added);
  }
  scanSoon();
}

function scanSoon() {
  scanTimer ??= real.setTimeout(scanMessages, Math.max(0, nextScan - real.now()));
}

const isFixed = (element) => !!element && real.styleOf(element).position === 'fixed';

/** Tells whether a new element floats over the page as a toast does, whatever it is called. */
const floats = (element) =>
  element.isConnected &&
  (isFixed(element) || isFixed(element.parentElement)) &&
  !Element.prototype.matches.call(element, `${NO_MESSAGE}, :has(${NO_MESSAGE})`);

function messageIn(region) {
  if (!region.isConnected || region.textContent.length > LONGEST_MESSAGE) return '';
  const isArriving = region.getAnimations().some((each) => each.playState === 'running');
  const isShown =
    region.checkVisibility({ visibilityProperty: true, opacityProperty: !isArriving }) &&
    (isArriving || !isFixed(region) || onScreen(region));
  if (!isShown) return '';
  const slotted = [...region.querySelectorAll('slot')].flatMap((slot) => slot.assignedNodes());
  const words = [region.innerText ?? '', ...slotted.map((node) => node.textContent)].join(' ');
  return words.replace(/\s+/g, ' ').trim().slice(0, LONGEST_MESSAGE);
}

function update(region, before) {
  const text = messageIn(region);
  if (text === (before?.text ?? '')) return;
  // A countdown or a percentage is one message.
  const goesOn = text && before?.text.replace(/\d+/g, '') === text.replace(/\d+/g, '');
  if (before && !goesOn) signal('gone', before.id);
  const message = text ? { id: goesOn ? before.id : ++messages, text } : null;
  const isAlert = Element.prototype.matches.call(region, '[role~=alert], [aria-live=assertive]');
  if (message) signal(isAlert ? 'alert' : 'status', message.id, text);
  regions.set(region, message);
}

function regionsAround(node) {
  const element = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
  return (element && Element.prototype.closest.call(element, MESSAGES)) ?? [];
}

function regionsWithin(node) {
  if (node === document) return [...ofDocument('querySelectorAll').call(document, MESSAGES)];
  if (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE) return [...node.querySelectorAll(MESSAGES)];
  if (node.nodeType !== Node.ELEMENT_NODE) return [];
  const { matches, querySelectorAll } = Element.prototype;
  return [...(matches.call(node, MESSAGES) ? [node] : []), ...querySelectorAll.call(node, MESSAGES)];
}

function scanMessages() {
  if (scanTimer === null) return;
  real.clearTimeout(scanTimer);
  scanTimer = null;
  const began = real.now();
  const found = [...[...touched].flatMap(regionsAround), ...[...unsearched].flatMap(regionsWithin)];
  touched.clear();
  unsearched.clear();
  for (const region of [...newcomers.splice(0).filter(floats), ...found]) {
    if (!regions.has(region) && regions.size < MAX_REGIONS) regions.set(region, null);
  }
  for (const [region, before] of regions) {
    update(region, before);
    if (!region.isConnected) regions.delete(region);
  }
  // However large the document, scanning takes a small part of its time.
  nextScan = real.now() + Math.max(SCAN_GAP, 10 * Math.min(SCAN_GAP, real.now() - began));
}
