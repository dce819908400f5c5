// What a person can see of an element, and how far it scrolls.

const FAINTEST = 0.05;
const CLEAR = 'rgba(0, 0, 0, 0)';

function alphaOf(color) {
  const [, alpha = 1] = /^(?:rgba\(.*,|.*\/) ([\d.e-]+)\)$/.exec(color) ?? [];
  return Number(alpha);
}

function looksAlike(one, other) {
  if (!one.startsWith('rgb') || !other.startsWith('rgb')) return one === other;
  const [a, b] = [one, other].map((color) => color.match(/[\d.]+/g));
  return [0, 1, 2].every((channel) => Math.abs(a[channel] - b[channel]) <= 6);
}

const opacityOf = (style) => style.opacity * (/opacity\(([\d.e-]+)\)/.exec(style.filter)?.[1] ?? 1);

/** Returns the one color of an element's letters: none if they leave no mark, or null if it is not one color. */
function inkOf(element, style) {
  if (element instanceof SVGElement) {
    const fills = style.fill !== 'none' && alphaOf(style.fill) * style.fillOpacity > FAINTEST;
    return fills || style.stroke !== 'none' ? null : 'none';
  }
  if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return null;
  const color = style.webkitTextFillColor;
  return alphaOf(color) > FAINTEST ? color : 'none';
}

/** Returns what `clip` and `clip-path` leave of an element. Of most shapes, only an empty one is understood. */
function cropOf(style, box) {
  let crop = EVERYWHERE;
  if (/absolute|fixed/.test(style.position) && style.clip !== 'auto') {
    const whole = [0, widthOf(box), heightOf(box), 0];
    const [top, right, bottom, left] = style.clip
      .slice('rect('.length)
      .split(',')
      .map((edge, side) => (edge.includes('auto') ? whole[side] : parseFloat(edge)));
    crop = { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom };
  }
  const path = style.clipPath;
  if (path === 'none') return crop;
  if (/^(circle|ellipse)\(0(px|%)|^polygon\(([^,]+)(, \3)*\)/.test(path)) return NOWHERE;
  const insets = /^inset\(((?:-?[\d.]+(?:px|%) ?)+)(?:\)|round)/.exec(path)?.[1].trim().split(' ');
  if (!insets) return crop;
  const [top, right = top, bottom = top, left = right] = insets;
  const inward = (inset, size) => -parseFloat(inset) * (inset.endsWith('%') ? size / 100 : 1);
  const [width, height] = [widthOf(box), heightOf(box)];
  const edges = {
    left: inward(left, width),
    top: inward(top, height),
    right: inward(right, width),
    bottom: inward(bottom, height),
  };
  return overlap(crop, widen(box, edges));
}

/** Tells whether an element's overflow is the viewport's, as the root's is and usually the body's. */
const lendsOverflow = (element) =>
  element === document.documentElement ||
  (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible');

/** Returns how many pixels of its content lie beyond each edge of an element. */
function overflowOf(element, style) {
  const { scrollWidth, clientWidth, scrollLeft, scrollHeight, clientHeight, scrollTop } = plain(element);
  const [across, down] = [scrollWidth - clientWidth, scrollHeight - clientHeight];
  const flow = style.display.includes('flex') ? style.flexDirection : '';
  const fromRight = (style.direction === 'rtl') !== (flow === 'row-reverse') || style.writingMode === 'vertical-rl';
  const left = scrollLeft + (fromRight ? across : 0);
  const top = scrollTop + (flow === 'column-reverse' ? down : 0);
  return { left, top, right: across - left, bottom: down - top };
}

const scroller = () => document.scrollingElement ?? document.documentElement;
const overflowOfPage = () => overflowOf(scroller(), getComputedStyle(document.body ?? document.documentElement));

function roomAlong(overflow, across, down) {
  const room = {
    left: across ? overflow.left : 0,
    top: down ? overflow.top : 0,
    right: across ? overflow.right : 0,
    bottom: down ? overflow.bottom : 0,
  };
  return Object.values(room).some((pixels) => pixels > 1) ? room : null;
}

/** Returns how far the wheel can scroll an element towards each edge, if at all. */
function roomOf(element, style) {
  if (!/auto|scroll/.test(style.overflow) || lendsOverflow(element)) return null;
  const [across, down] = [style.overflowX, style.overflowY].map((value) => /auto|scroll/.test(value));
  return roomAlong(overflowOf(element, style), across, down);
}

function roomOfPage() {
  const styles = [document.documentElement, document.body]
    .filter((root) => root && lendsOverflow(root))
    .map((root) => getComputedStyle(root));
  const scrolls = (axis) => styles.every((style) => !/hidden|clip/.test(style[axis]));
  return roomAlong(overflowOfPage(), scrolls('overflowX'), scrolls('overflowY'));
}
