// What scrolls, and how much of it stays clear of the bars that do not scroll with it.

// Anything that takes more of a pane is its background or a dialog, and no bar.
const THICKEST_BAR = 0.85;
const ACROSS = { start: 'left', end: 'right', size: widthOf, breadth: heightOf };
const DOWN = { start: 'top', end: 'bottom', size: heightOf, breadth: widthOf };

/** Returns where along an axis a pinned element will hide a pane, if it is a bar there. */
function stretchOf({ element, style, box }, pane, port, { start, end, size, breadth }) {
  const isInside = isWithin(element, pane);
  const isBroad = breadth(overlap(box, port)) >= 0.4 * breadth(port) || is(element, CELLS);
  if (isWithin(pane, element) || !isBroad || size(box) > THICKEST_BAR * size(port)) return null;
  if (style.position !== 'sticky') return style.position === 'absolute' && isInside ? null : [box[start], box[end]];
  if (!isInside) return null;
  // It may not be stuck yet, but it will be after the next step.
  if (style[start] !== 'auto') return [port[start], port[start] + parseFloat(style[start]) + size(box)];
  return style[end] === 'auto' ? null : [port[end] - parseFloat(style[end]) - size(box), port[end]];
}

/** Returns the longest stretch of a pane, along an axis, that no bar hides. */
function clearStretch(pinned, pane, port, axis) {
  const [start, end] = [port[axis.start], port[axis.end]];
  const bars = pinned.map((bar) => stretchOf(bar, pane, port, axis)).filter(Boolean);
  let longest = [start, start + (1 - THICKEST_BAR) * (end - start)];
  let from = start;
  for (const [near, far] of [...bars.sort((a, b) => a[0] - b[0]), [end, end]]) {
    if (Math.min(near, end) - from > longest[1] - longest[0]) longest = [from, Math.min(near, end)];
    from = Math.max(from, far);
  }
  return longest;
}

/** Describes something that scrolls, with a point where the wheel reaches it and nothing inside it. */
function describePane(element, port, room, pinned) {
  const scrollerAt = (hit) =>
    ancestry(hit).find((up) => is(up, `iframe, frame, textarea, ${EDITORS}`) || roomOf(up, getComputedStyle(up))) ??
    scroller();
  // The wheel also reaches it through a pane that has come to its end.
  const reaches = (hit) => isWithin(hit, element) || element === scroller();
  const { x, y, missed, hit } = probe(element, [port], reaches, (each) => scrollerAt(each) === element);
  const [[left, right], [top, bottom]] = [ACROSS, DOWN].map((axis) => clearStretch(pinned, element, port, axis));
  const sides = { moreAbove: room.top, moreBelow: room.bottom, moreLeft: room.left, moreRight: room.right };
  return {
    kind: 'scroll',
    role: 'pane',
    node: keep(element),
    words: squeeze(attribute(element, 'aria-label')),
    x,
    y,
    cover: missed ? nameCover(hit) : undefined,
    box: edgesOf(port),
    clear: [left, top, right, bottom],
    states: Object.keys(sides).filter((side) => sides[side] > 1),
  };
}
