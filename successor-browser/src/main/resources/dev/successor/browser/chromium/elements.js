// What can be told of one element: whether its markup makes it a control, where it can be hit, what it belongs to.

const CLICKABLE = `a:any-link, button, summary, :is(video, audio)[controls], ${roles(`button link checkbox radio
  switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox`)}`;
const PROBES = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.2],
  [0.92, 0.2],
  [0.08, 0.8],
  [0.92, 0.8],
  [0.01, 0.5],
  [0.97, 0.5],
];
const SHAPE_PROBES = 8;

// Without it, a fingerprint would let a form's password be guessed.
const salt = crypto.getRandomValues(new Uint32Array(2));

/** Returns how an element's markup says that it is operated, if it does. */
function kindOf(element) {
  const own = plain(element);
  if (own.localName === 'select') return 'select';
  if (is(element, 'input, textarea')) {
    if (BUTTON_INPUTS.includes(element.type)) return 'click';
    return !element.readOnly ? 'type' : is(element, CLICKABLE) ? 'click' : null;
  }
  if (own.editContext) return 'type';
  if (own.isContentEditable) return own.parentElement && plain(own.parentElement).isContentEditable ? null : 'type';
  return is(element, CLICKABLE) ? 'click' : null;
}

/** Returns a role for what the accessibility tree gives none. */
function roleOf(element) {
  const stated = attribute(element, 'role');
  if (stated && !/presentation|none/.test(stated)) return stated;
  const byTag = { a: 'link', area: 'link', button: 'button', canvas: 'canvas', select: 'combobox', tr: 'row', td: 'cell' };
  return byTag[tagOf(element)] ?? (element instanceof SVGGeometryElement ? 'shape' : 'generic');
}

function* pointsIn(boxes, element) {
  const at = (box, across, down) => [box.left + across * widthOf(box), box.top + down * heightOf(box)];
  for (const [across, down] of PROBES) yield* boxes.map((box) => at(box, across, down));
  if (!(element instanceof SVGElement)) return;
  // An arc or a line fills little of its box.
  const steps = Array.from({ length: SHAPE_PROBES }, (_, step) => (step + 0.5) / SHAPE_PROBES);
  for (const across of steps) yield* steps.map((down) => at(boxes[0], across, down));
  if (!(element instanceof SVGGeometryElement)) return;
  for (const step of steps) {
    const { x, y } = element.getPointAtLength(step * element.getTotalLength()).matrixTransform(element.getScreenCTM());
    yield [Math.round(x), Math.round(y)];
  }
}

/**
 * Returns a point of an element's boxes where what is hit passes a test, and if possible a second one. Failing that,
 * it says what is in the way.
 */
function probe(element, boxes, passes, isBest = () => true) {
  let missed;
  let passed;
  for (const point of pointsIn(boxes, element)) {
    const [x, y] = point.map(Math.floor);
    const hit = elementAt(x, y);
    missed ??= { x, y, hit };
    if (!hit || !passes(hit)) continue;
    if (isBest(hit)) return { x, y };
    passed ??= { x, y };
  }
  return passed ?? { ...missed, missed: true };
}

/** Returns the box of an area of an image map. */
function boxOfArea(area, image) {
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, index) => index % 2 === axis));
  if (corners.length < 4) return image;
  return {
    left: image.left + Math.min(...xs),
    top: image.top + Math.min(...ys),
    right: image.left + Math.max(...xs),
    bottom: image.top + Math.max(...ys),
  };
}

/** Returns the boxes, within a clip, through which an element is operated. */
function boxesOf(element, clip) {
  const drawn = getComputedStyle(element).display === 'contents' ? [...plain(element).children] : [element];
  const surfaces = isStyledByLabel(element) ? [element, ...element.labels] : drawn;
  const stroke = element instanceof SVGGeometryElement ? { left: 1, top: 1, right: 1, bottom: 1 } : {};
  return surfaces
    .filter((each) => plain(each).checkVisibility({ visibilityProperty: true }))
    .flatMap((each) => [...plain(each).getClientRects()].slice(0, 3))
    .map((box) => overlap(widen(box, stroke), clip))
    .filter(hasArea);
}

function hash(texts) {
  let [low, high] = salt;
  for (const text of texts) {
    for (const unit of `${String(text).length}:${text}`) {
      low = Math.imul(low ^ unit.codePointAt(0), 2654435761);
      high = Math.imul(high ^ (low >>> 13), 1597334677);
    }
  }
  return `${low >>> 0}-${high >>> 0}`;
}

/** Returns what changes with a control's link or its form. The map remembers each form's part. */
function fingerprintOf(element, forms) {
  const scope =
    plain(element).form ??
    ancestry(element).find((up) => is(up, 'form, dialog, [role~=form], [role*=dialog]')) ??
    plain(element).getRootNode();
  if (!forms.has(scope)) {
    const isForm = scope instanceof HTMLFormElement;
    const fields = isForm
      ? [...plain(scope).elements]
      : every(scope, 'input:not([readonly], :disabled), select, textarea:read-write');
    const address = ['action', 'method', 'target'].map((name) => isForm && attribute(scope, name));
    const held = (field) => (field.multiple && field.options ? [...field.options].map((o) => +o.selected) : field.value);
    const entries = fields
      .filter((field) => !is(field, 'output, fieldset'))
      .flatMap((field) => [field.name, field.type, held(field), field.checked, field.disabled]);
    forms.set(scope, hash([...address, ...entries]));
  }
  const own = ['type', 'href', 'target', 'formaction', 'formmethod'].map((name) => attribute(element, name));
  return hash([tagOf(element), ...own, is(element, 'a[href]:not([role])') ? '' : forms.get(scope)]);
}
