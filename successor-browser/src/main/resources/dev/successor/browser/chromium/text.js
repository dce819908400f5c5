// The text of a whole document or element, scrolled into view or not.

const TAB = '\t';
// Judging an element takes some fifty questions, which a long page cannot afford for every one at every step.
const JUDGED_IN_FULL = 1000;
const LARGEST_ITEM = 100;

/** Returns what a style sheet is likely to tell an element by. */
function styleKeyOf(element) {
  const { localName, className, id, firstChild } = plain(element);
  // An empty element proves nothing about how it would show words.
  return `${localName} ${className} ${id.replace(/\d/g, '')} ${attribute(element, 'style')} ${!firstChild}`;
}

/** A walk to which all is in reach that scrolling would show. */
class PageWalk extends Walk {
  readPage() {
    kept = [];
    const root = document.documentElement;
    return root ? this.run(root, widen(viewport(), overflowOfPage()), viewport()).result() : { flow: [] };
  }

  content(scope) {
    if (!is(scope.element, 'iframe, frame')) super.content(scope);
    else if (this.shows(scope)) this.tokens.push(BREAK, { piece: { kind: 'frame', node: keep(scope.element) } }, BREAK);
  }

  result() {
    return { flow: layOut(this.tokens, TAB), cut: this.cut };
  }
}

/** The words that prove something: drawn by the page, and such that a person would see them. */
class VisibleText extends PageWalk {
  #judged = 0;
  /** For each parent, the keys of the elements in those of its children that were found to hide nothing. */
  #harmless = new Map();

  // Far down a long page, an item that is made like earlier ones that hid nothing is taken at its word.
  skips(element, box, clip, above) {
    const known = this.#harmless.get(above.element);
    if (++this.#judged < JUDGED_IN_FULL || !known || !encloses(clip, box) || hasArea(overlap(box, this.screen))) return false;
    const isKnown = (part) =>
      part instanceof HTMLElement && known.has(styleKeyOf(part)) && plain(part).checkVisibility({ opacityProperty: true });
    if (!hasArea(box) || !isKnown(element) || !every(element, '*').every(isKnown)) return false;
    this.tokens.push(BREAK);
    this.say(plain(element).innerText);
    this.tokens.push(BREAK);
    return true;
  }

  #learn({ element, style, above }, tokens) {
    const parts = [element, ...every(element, '*')];
    const isSimple = (part) => part instanceof HTMLElement && !plain(part).shadowRoot && !is(part, 'slot, select, iframe');
    if (/^(inline|contents|table-cell)/.test(style.display) || !parts.every(isSimple)) return;
    const letters = (text) => text.replace(/\s+/g, '');
    const seen = tokens.map((token) => (token.ground ? '' : (token.text ?? ''))).join('');
    if (letters(seen) !== letters(plain(element).innerText)) return;
    if (!this.#harmless.has(above.element)) this.#harmless.set(above.element, new Set());
    for (const part of parts) this.#harmless.get(above.element).add(styleKeyOf(part));
  }

  reach(scope, port) {
    scope.port = overlap(scope.port ?? port, port);
    return widen(port, roomOf(scope.element, scope.style) ?? {});
  }

  spell(text, { style }) {
    const { textTransform } = style;
    if (textTransform === 'capitalize') return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (c) => c.toUpperCase());
    if (textTransform === 'lowercase') return text.toLowerCase();
    return textTransform === 'uppercase' ? text.toUpperCase() : text;
  }

  content(scope) {
    const { element, style } = scope;
    scope.pinned ||= /fixed|sticky/.test(style.position);
    if (tagOf(element) === 'select') return this.shows(scope) && this.#sayOptions(element);
    const [start, judged] = [this.tokens.length, this.#judged];
    super.content(scope);
    const isItem = this.#judged - judged < LARGEST_ITEM && plain(element).nextElementSibling;
    if (judged >= JUDGED_IN_FULL && isItem) this.#learn(scope, this.tokens.slice(start));
  }

  #sayOptions(element) {
    const isList = element.multiple || element.size > 1;
    for (const option of isList ? element.options : element.selectedOptions) {
      if (!option.hidden || !isList) this.sayApart(squeeze(option.label));
    }
  }

  result() {
    const screen = viewport();
    // What a bar covers comes out from under it as the page scrolls.
    const covers = this.painters
      .filter(({ scope, isOpaque }) => isOpaque && (!scope.pinned || encloses(scope.box, screen)))
      .map(({ scope }) => scope)
      .filter(({ box }) => hasArea(overlap(box, screen)));
    const isCovered = ({ box, scope }) => {
      if (!scope || !encloses(overlap(screen, scope.port ?? screen), box)) return false;
      const over = covers.filter((cover) => encloses(cover.box, box) && !isWithin(scope.element, cover.element));
      // Only hitting tells which is on top, and it passes through what takes no pointer.
      if (!over.length || scope.style.pointerEvents === 'none' || scope.style.interactivity === 'inert') return false;
      const hit = elementAt((box.left + box.right) / 2, (box.top + box.bottom) / 2);
      return over.some((cover) => isWithin(hit, cover.element));
    };
    this.tokens = this.tokens.filter((token) => !isCovered(token));
    return super.result();
  }
}

/** The words within an element, also where it clips them, since a page may scroll or unfold it by script. */
class InnerText extends PageWalk {
  keepsBreaks = true;

  reach({ element, style }, port) {
    return widen(port, overflowOf(element, style));
  }
}

/** All that a person could read: the words, what fields hold, and what images stand for. */
class WholeText extends InnerText {
  content(scope) {
    const { element, editor, box } = scope;
    const image = imageText(element);
    if (!editor && !image && !is(element, 'input, select, textarea')) return super.content(scope);
    if (!this.shows(scope)) return;
    if (editor) this.tokens.push({ piece: { node: keep(editor), ...fieldValue(editor, this.limit) } });
    else if (image) this.sayApart(image, box);
    else if (isToggle(element)) this.sayApart(element.checked ? '☑' : '☐', box);
    else if (tagOf(element) === 'select') this.sayApart(chosenLabels(element), box);
    else this.sayApart(fieldValue(element, this.limit + 1).value, box);
  }
}

/** Returns the text of something editable, in which the browser writes spaces as no-break spaces. */
function textWithin(element, limit) {
  const { tokens } = new InnerText(limit).run(element, EVERYWHERE, EVERYWHERE);
  const words = tokens.filter((token) => !token.piece).map((token) => (token.text ? { text: token.text } : token));
  return layOut(words, TAB).join('').replaceAll('\xa0', ' ').replace(/\n$/, '');
}

const visibleText = (limit) => new VisibleText(limit).readPage();
const wholePage = (limit) => new WholeText(limit).readPage();

/** Reads one control, or gives null if it has left the page. */
function wholeControl(element, limit) {
  kept = [];
  if (element === scroller()) return wholePage(limit);
  if (!plain(element).isConnected) return null;
  if (tagOf(element) === 'select') {
    const labels = usableOptions(element).map((option) => option.label).join('\n');
    return { flow: [labels.slice(0, limit)], cut: labels.length > limit };
  }
  const holdsText = is(element, `${EDITOR_INPUTS}, input, textarea, :read-write`) || plain(element).editContext;
  if (holdsText && !isToggle(element)) return { flow: [{ node: keep(element), ...fieldValue(element, limit) }] };
  return new WholeText(limit).run(element, EVERYWHERE, viewport()).result();
}
