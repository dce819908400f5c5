// Walks a document as it is drawn, through shadow trees, and lays what can be seen out in lines.

const MAX_NODES = 200000;
const SMALLEST_LETTERS = 4;
const MAX_SPAN = 20;
const WORD_SPACE = 6;

const ROWS = 'tr, [role~=row]';
const CELLS = `td, th, ${roles('cell gridcell columnheader rowheader')}`;
const UNREAD = 'script, style, noscript, template, head, datalist, :is(canvas, video, audio) > *';
const MEDIA = new Set(['img', 'svg', 'canvas', 'video', 'iframe', 'object', 'embed']);

// Gaps between words, weakest first. The edge of a block ends a line unless the next thing stands beside it.
const SPACE = { gap: 1 };
const BLOCK = { gap: 2 };
const BREAK = { gap: 3 };
const CELL = { gap: 0 };

/** Joins tokens into texts and pieces. A token is a gap, or has a box and either `text` or a `piece`. */
function layOut(tokens, divider) {
  const flow = [];
  const parts = [];
  let gap = 0;
  let cells = 0;
  let last;
  for (const token of tokens) {
    if ('gap' in token) {
      cells = token === BREAK ? 0 : cells + (token === CELL);
      gap = Math.max(gap, token.gap);
      continue;
    }
    const isBeside =
      gap === BLOCK.gap &&
      last?.box &&
      token.box &&
      shareLine(last.box, token.box) &&
      ![last, token].some((each) => each.text?.includes('\n'));
    const startsLine = !last || gap === BREAK.gap || (gap === BLOCK.gap && !isBeside && !cells);
    const endsLine = parts.at(-1)?.endsWith('\n');
    // A line feed at the very end of a block draws no further line.
    if ((gap > SPACE.gap || cells) && endsLine) parts.push(parts.pop().slice(0, -1));
    const dividers = divider.repeat(cells).replaceAll('  ', ' ');
    // An empty cell before a line of code would pass for its indentation.
    if (startsLine) parts.push(last ? '\n' : '', token.isCode ? '' : dividers.replace(/^ /, ''));
    else if (cells) parts.push(dividers);
    else if (isBeside && last.text && token.text && -widthOf(overlap(last.box, token.box)) > WORD_SPACE) parts.push(divider);
    else if (gap && !endsLine) parts.push(' ');
    if (token.piece) flow.push(parts.splice(0).join(''), token.piece);
    else parts.push(token.text);
    [gap, cells, last] = [0, 0, token];
  }
  return [...flow, parts.join('')].filter(Boolean);
}

/**
 * One pass, which gathers tokens. Each element is visited with a `scope`: its own element, style and box, and what it
 * hands down to its children. A subclass says which content counts as in reach, and adds tokens of its own.
 */
class Walk {
  tokens = [];
  cut = false;
  /** What paints a background or a picture, and so may hide words or set them off. */
  painters = [];
  /** Whether an inline box stands apart from its neighbors, and whether each `br` counts, even one after another. */
  spacesBoxes = false;
  keepsBreaks = false;
  grid = new Grid();
  #nodesLeft = MAX_NODES;
  #textLeft;
  #page;
  #range = new Range();
  #editors = new Map();

  constructor(limit) {
    this.limit = this.#textLeft = limit;
  }

  /** Walks an element, of which only what lies in a box counts. Fixed elements are held to another. */
  run(root, clip, fixed) {
    const isWhite = window === top && !/dark/.test(getComputedStyle(root).colorScheme);
    const ground =
      isWhite && root === document.documentElement ? { color: 'rgb(255, 255, 255)', box: EVERYWHERE } : null;
    this.screen = fixed;
    this.#page = clip;
    this.#findEditors(plain(root).getRootNode());
    this.#tryToVisit(root, { clip, positioned: clip, fixed, depth: 0, opacity: 1, ground });
    this.tokens = this.tokens.filter((token) => !token.ground || this.#standsOut(token));
    return this;
  }

  /** Tells whether an element and all in it need not be visited. */
  skips() {
    return false;
  }

  /** Is told of an element that is not drawn at all. */
  undrawn() {}

  /** Returns the box in which the content of an element that clips it counts. */
  reach(scope, port) {
    return port;
  }

  /** Returns a text node's words as they are to be told. */
  spell(text) {
    return text;
  }

  /** Adds the tokens for what is in an element. */
  content(scope) {
    if (is(scope.element, 'input, select, textarea')) return;
    for (const child of childrenOf(scope.element)) {
      if (child instanceof Text) this.#words(child, scope);
      else if (child instanceof Element) this.#tryToVisit(child, scope);
    }
  }

  /** Tells whether any of an element's own box can be seen. */
  shows(scope) {
    return !scope.mute && hasArea(overlap(scope.box, scope.outer));
  }

  /** Adds a text as it is, within the limit. */
  say(text, box, more) {
    const told = text.slice(0, Math.max(0, this.#textLeft));
    this.#textLeft -= text.length;
    this.cut ||= told.length < text.length;
    if (told) this.tokens.push({ text: told, box, ...more });
  }

  /** Adds a text that is no part of the words beside it. */
  sayApart(text, box) {
    this.tokens.push(SPACE);
    this.say(text, box);
    this.tokens.push(SPACE);
  }

  #findEditors(root) {
    editorsIn(root).forEach((input, surface) => this.#editors.set(surface, input));
  }

  #tryToVisit(element, above) {
    try {
      if (--this.#nodesLeft < 0 || above.depth > MAX_DEPTH || this.#textLeft < 0) this.cut = true;
      else if (!is(element, UNREAD)) this.#visit(element, above);
    } catch {
      this.cut = true;
    }
  }

  #visit(element, above) {
    const style = getComputedStyle(element);
    const { display, position } = style;
    const own = plain(element);
    if (display !== 'contents' && !own.checkVisibility()) return this.undrawn(element, above);
    const box = own.getBoundingClientRect();
    let outer = position === 'absolute' ? above.positioned : above.clip;
    if (position === 'fixed') outer = above.fixed;
    if (/absolute|fixed/.test(position) && is(element, ':modal, :popover-open')) {
      outer = position === 'fixed' ? this.screen : this.#page;
    }
    if (display !== 'contents' && this.skips(element, box, outer, above)) return;
    if (own.shadowRoot) this.#findEditors(own.shadowRoot);

    const scope = { ...above, above, element, style, box, depth: above.depth + 1 };
    scope.editor = this.#editors.get(element);
    this.#clip(scope, outer);
    this.#paint(scope);
    const isRow = is(element, ROWS);
    const isCell = !isRow && above.inRow && is(element, CELLS);
    // A cell that holds a whole layout keeps its lines.
    if (isCell) scope.inCell = !first(element, 'table, form, p ~ p');
    scope.inRow = isRow || (above.inRow && !isCell);

    if (own.localName === 'br') return this.#lineBreak(scope);
    const isBlock = !isCell && !/^(inline|contents|ruby|math)/.test(display);
    let edge = display.startsWith('inline-') && this.spacesBoxes ? SPACE : null;
    if (isRow || isBlock) edge = above.inCell || above.inRow ? SPACE : isRow ? BREAK : BLOCK;
    if (isCell) for (const span of this.grid.spansBefore(own)) this.#endCell(span, boxOf(span), outer);
    if (edge) this.tokens.push(edge);
    this.content(scope);
    if (edge) this.tokens.push(edge);
    if (isCell) this.#endCell(own, display === 'contents' ? null : box, outer);
  }

  /** Ends each column of a cell that is in reach, or that has no box to tell by. */
  #endCell(cell, box, clip) {
    // An empty cell may have no width, and still counts.
    if (box && !hasArea(overlap(widen(box, { right: box.width ? 0 : 2 }), clip))) return;
    this.tokens.push(...Array(Math.min(cell.colSpan ?? 1, MAX_SPAN)).fill(CELL));
  }

  /** Works out what an element's own box, and each kind of its descendants, are clipped to. */
  #clip(scope, outer) {
    const { element, style, box } = scope;
    const hasBox = style.display !== 'contents';
    const crop = hasBox ? cropOf(style, box) : EVERYWHERE;
    scope.clip = scope.outer = overlap(outer, crop);
    if (style.overflow !== 'visible' && hasBox && style.display !== 'inline' && !lendsOverflow(element)) {
      const port = overlap(box, scope.outer);
      const across = style.overflowX === 'visible' ? scope.outer : port;
      const down = style.overflowY === 'visible' ? scope.outer : port;
      const inner = { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
      scope.clip = hasArea(inner) ? this.reach(scope, inner) : NOWHERE;
    }
    const isFrame = style.transform !== 'none';
    scope.positioned = isFrame || style.position !== 'static' ? scope.clip : overlap(scope.positioned, crop);
    scope.fixed = isFrame ? scope.clip : overlap(scope.fixed, crop);
  }

  /** Works out whether an element's words can be seen, and on what ground. */
  #paint(scope) {
    const { element, style, box } = scope;
    scope.opacity *= opacityOf(style);
    scope.unseen = scope.opacity <= FAINTEST || style.visibility !== 'visible';
    scope.mute = scope.quiet || scope.unseen;
    const color = style.backgroundColor;
    const isPicture = style.backgroundImage !== 'none' || MEDIA.has(tagOf(element));
    if (scope.unseen || (color === CLEAR && !isPicture)) return;
    const isOpaque = alphaOf(color) === 1 && scope.opacity === 1;
    scope.paintsLetters ||= style.backgroundClip.includes('text');
    scope.ground = isOpaque && !isPicture ? { color, element, box: is(element, 'html, body') ? EVERYWHERE : box } : null;
    this.painters.push({ scope, color: isPicture ? null : color, isOpaque });
  }

  /** Tells whether words in the color of their ground have anything else behind them. */
  #standsOut({ box, ground, scope }) {
    for (const up of ancestry(scope.element)) {
      const { boxShadow, mixBlendMode } = getComputedStyle(up);
      const draws = (part) => getComputedStyle(up, part).content !== 'none';
      if (boxShadow.includes('inset') || mixBlendMode !== 'normal' || draws('::before') || draws('::after')) return true;
      if (up === ground.element) break;
    }
    return this.painters.some(
      ({ scope: other, color }) =>
        hasArea(overlap(other.box, box)) &&
        !(color && looksAlike(color, ground.color)) &&
        !isWithin(scope.element, other.element),
    );
  }

  #lineBreak(scope) {
    const { box, clip } = scope;
    if (scope.mute || box.bottom <= clip.top || box.top >= clip.bottom) return;
    if (this.keepsBreaks || scope.style.whiteSpaceCollapse !== 'collapse') this.say('\n');
    else this.tokens.push(scope.inCell ? SPACE : BREAK);
  }

  /** Adds a text node's words, or as many of its lines as are in reach. */
  #words(node, scope) {
    if (scope.mute) return;
    const { element, style, clip } = scope;
    const spaces = style.whiteSpaceCollapse;
    const isBlank = !/\S/.test(node.data);
    if (spaces === 'collapse' && isBlank && !/\xa0{2}/.test(node.data)) return void this.tokens.push(SPACE);
    const boxBetween = (from, to) => {
      this.#range.setStart(node, from);
      this.#range.setEnd(node, to);
      return this.#range.getBoundingClientRect();
    };
    this.#range.selectNodeContents(node);
    const box = this.#range.getBoundingClientRect();
    const part = overlap(box, clip);
    if (isBlank ? heightOf(part) <= 1 || widthOf(part) < 0 : !hasArea(part)) return;
    const ink = scope.paintsLetters ? null : inkOf(element, style);
    const isFolded = style.contentVisibility === 'hidden' || is(element, 'details:not([open])');
    if (ink === 'none' || isFolded || heightOf(box) < SMALLEST_LETTERS || style.webkitTextSecurity !== 'none') return;

    // A collapsed space has no box, so the search goes by the nearest letter before it that has.
    const lastBoxUpTo = (index) => {
      for (let back = 0; back <= index; back = 2 * back + 1) {
        const found = boxBetween(index - back, index + 1);
        if (found.height) return found;
      }
      return box;
    };
    const firstWhere = (test) => {
      let [low, high] = [0, node.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (test(lastBoxUpTo(middle))) high = middle;
        else low = middle + 1;
      }
      return low;
    };
    const from = box.top < clip.top ? firstWhere((at) => at.bottom > clip.top + 1) : 0;
    const to = box.bottom > clip.bottom ? firstWhere((at) => at.top >= clip.bottom - 1) : node.length;
    let text = node.data.slice(from, to);
    if (spaces === 'preserve-breaks') text = text.replace(/[ \t]+/g, ' ').replace(/ ?\n ?/g, '\n');
    if (spaces === 'collapse') text = text.replace(/[ \t\r\n\f]+/g, ' ');
    const [before, after] = [text.startsWith(' '), text.endsWith(' ')].map((gap) => gap && spaces === 'collapse');
    const { ground } = scope;
    const blendsIn = ink && ground && looksAlike(ink, ground.color) && encloses(ground.box, box);
    if (before) this.tokens.push(SPACE);
    const facts = { scope, ground: blendsIn && ground, isCode: spaces !== 'collapse' && /mono/i.test(style.fontFamily) };
    this.say(this.spell(text.slice(before, text.length - after), scope), box, facts);
    if (after) this.tokens.push(SPACE);
  }
}
