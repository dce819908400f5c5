// Lists the text and the controls that are in view.

const MAX_CONTROLS = 2000;
const MAX_OPTIONS = 1001;
const MAX_ALL_OPTIONS = 20000;
const MAX_VALUE = 8002;
const MAX_TEXT = 120002;
const MAX_GUESSES = 200;
const MAX_SIGNALS = 9;
const MAX_GROUPS = 12;

// Past these, something that only listens is taken for a container, whose listener serves what is in it.
const LARGEST_TARGET = 300000;
const TALLEST_ROW = 160;
const MOST_CONTROLS_IN_A_ROW = 8;
const LONGEST_HOVERED_TEXT = 200;
// Anything that has no words and is more times as wide as it is high is a rule between items.
const FLATTEST_ITEM = 6;
const THICKEST_RULE = 16;
// A chart with more controls than this goes last, so that it does not push the page's own into later parts.
const MOST_SHAPES_IN_PLACE = 60;

const GROUPS = `dialog, form, fieldset, nav, section, search, details, ${roles(`dialog alertdialog
  form group radiogroup region navigation menu toolbar tablist tabpanel listbox search`)}`;

const MENUS = `menu, ${roles('menu listbox')}`;

const CONTAINERS = `table, thead, tbody, ul, ol, form, nav, ${roles('toolbar tablist tabpanel region grid tree')}`;

const isCustom = (element) => tagOf(element).includes('-');
const wordsOf = (tokens) => readable(layOut(tokens.filter((token) => !token.piece), ' ').join(''));

/** The words that last stood by each field, which a choice shown in between does not take from it. */
const earlierLabels = new WeakMap();

/** What the last reading called each control. Input may change that, and so forgets it. */
let listedNames = null;
for (const type of ['pointerup', 'keyup']) window.addEventListener(type, () => (listedNames = null), true);

/** Returns the name under which a control is listed, for one that the accessibility tree leaves nameless. */
function listedName(element) {
  if (!listedNames?.has(element)) {
    const numbered = kept;
    kept = [];
    new Reading().run(document.documentElement, viewport(), viewport()).finish();
    kept = numbered;
    forgetSurvey();
  }
  return listedNames.get(element) ?? '';
}

/** One pass over the document. An element is judged after all that is in it, so that a container can give way. */
class Reading extends Walk {
  spacesBoxes = true;
  signals = [];
  #budget = { controls: MAX_CONTROLS, options: MAX_ALL_OPTIONS, guesses: MAX_GUESSES };
  #listed = new Set();
  #panes = [];
  #postponed = new Set();
  #pinned = [];
  #forms = new Map();
  #groups = new Map();
  #revealing = new Map();
  /** How many hidden elements were met, and how many that a hover would show and no control answers for yet. */
  #hidden = 0;
  #awaitingHover = 0;
  #modal = document.querySelector('dialog:modal');

  constructor() {
    super(MAX_TEXT);
  }

  /** Returns the texts, controls and frames in reading order, and the page as a pane. */
  finish() {
    for (const [token, ...pane] of this.#panes) token.piece = describePane(...pane, this.#pinned);
    listedNames = new WeakMap();
    this.tokens.forEach(({ piece, element, isNameless }, index) => {
      if (isNameless) piece.words = this.#nameFromAround(element, piece, index);
      if (element) listedNames.set(element, piece.words);
    });
    const inPlace = this.tokens.filter((token) => !this.#postponed.has(token));
    const room = hasArea(this.screen) && roomOfPage();
    return {
      flow: layOut([...inPlace, BREAK, ...this.#postponed], ' | '),
      page: room ? describePane(scroller(), this.screen, room, this.#pinned) : undefined,
    };
  }

  skips(element, box, clip) {
    return isFarFrom(clip, element, box);
  }

  // Lines of code are told whole, since a piece of one would pass for all of it.
  reach({ element, style }, port) {
    const { left = 0, right = 0 } = (is(element, 'pre, code, :has(> pre)') && roomOf(element, style)) || {};
    return widen(port, { left, right });
  }

  spell(text) {
    return text.replaceAll('\xa0', ' ');
  }

  undrawn(element, above) {
    this.#noteHidden(element);
    if (isStyledByLabel(element) && !above.inert && above.opacity > FAINTEST) {
      this.#list({ ...above, above, element, editor: null, outer: above.clip }, 'click', this.tokens.length);
    }
  }

  content(scope) {
    const { element, style, above, editor } = scope;
    if (element === above.inEditor) return;
    this.#inherit(scope);
    if (scope.unseen && !above.unseen) this.#noteHidden(element);
    if (is(element, LIVE) && !scope.inert && !scope.untold) this.#signal(element);
    if (is(element, 'iframe, frame')) return this.#frame(scope);
    if (/fixed|sticky|absolute/.test(style.position) && !scope.unseen) this.#pinned.push(scope);
    const isPane = !editor && !above.inEditor && !is(element, 'select, textarea') && this.#pane(scope);

    const kind = scope.inert ? null : editor ? (is(editor, 'textarea[readonly]') ? 'click' : 'type') : kindOf(element);
    const sign = signOf(scope);
    const start = this.tokens.length;
    const before = { listed: this.#listed.size, hidden: this.#hidden, awaitingHover: this.#awaitingHover };
    if (kind || (tagOf(element) === 'label' && element.control)) scope.host = scope;
    if (editor) Object.assign(scope, { inEditor: editor, quiet: true, mute: true });
    if (kind === 'type' && !editor && this.#list(scope, kind, start)) return;
    const image = imageText(element);
    if (image && this.shows(scope)) this.tokens.push({ piece: { kind: 'image', words: image }, box: scope.box });
    super.content(scope);
    if (tagOf(element) === 'img' && !scope.unseen && !scope.inert) this.#areas(scope);

    const inner = this.#listed.size - before.listed;
    if (inner > MOST_SHAPES_IN_PLACE && tagOf(element) === 'svg') {
      for (const token of this.tokens.slice(start)) if (token.isControl) this.#postponed.add(token);
    }
    const hides = this.#awaitingHover > before.awaitingHover;
    const hovers = hides || (this.#hidden > before.hidden && listensFor(element, HOVER) && !listensFor(element, RELAYS));
    let token;
    if (kind) token = this.#list(scope, kind, start);
    else if (is(element, 'input, textarea')) token = this.#readOnlyField(scope, sign, start);
    else if (!isPane && this.#isOperated(scope, sign ?? (hides ? 'hovered' : null), inner, start)) {
      token = this.#list(scope, 'click', start, sign ?? 'hovered');
    } else if (isCustom(element) && !scope.inert && !inner && !above.host) this.#guess(scope, start);
    if (!token && is(element, 'input, select, textarea')) this.#sayValue(scope);
    if (hovers) this.#markHoverable(scope, token, start, before.awaitingHover);
  }

  #spend(what, amount = 1) {
    const enough = (this.#budget[what] -= amount) >= 0;
    this.cut ||= !enough && what !== 'guesses';
    return enough;
  }

  #inherit(scope) {
    const { element, above } = scope;
    const isFree = is(element, ':modal');
    scope.inert = !isFree && (above.inert || is(element, '[inert]'));
    scope.untold = !isFree && (above.untold || is(element, '[aria-hidden=true]'));
    scope.disabled = !isFree && (above.disabled || is(element, '[aria-disabled=true]'));
  }

  #noteHidden(element) {
    const root = plain(element).getRootNode();
    if (!this.#revealing.has(root)) this.#revealing.set(root, revealedIn(root));
    this.#hidden++;
    if (is(element, this.#revealing.get(root))) this.#awaitingHover++;
  }

  /** Marks the control over which to hover, to show what an element hides: its own, or the first in it. */
  #markHoverable({ box }, own, start, awaitingBefore) {
    const token = own ?? this.tokens.slice(start).find((each) => each.isControl);
    const isSmall = heightOf(box) <= TALLEST_ROW;
    if (token && !token.piece.editor && (own || isSmall)) token.piece.states.push('hoverable');
    if (token || !isSmall) this.#awaitingHover = awaitingBefore;
  }

  /** Tells whether something that shows a sign of being operated is a target itself, and no container or ornament. */
  #isOperated(scope, sign, inner, start) {
    const { element, box, above } = scope;
    if (!sign || scope.inert || scope.disabled || scope.inEditor || scope.unseen) return false;
    if (above.host) {
      // Within a control, only a small part with a listener of its own is another, such as a tab's closing cross.
      const isSmall = areaOf(box) < areaOf(above.host.box) / 2;
      const isAllItSays = squeeze(plain(element).textContent) === squeeze(plain(above.host.element).textContent);
      if (!takesPresses(element) || !isSmall || isAllItSays) return false;
    }
    const words = wordsOf(this.tokens.slice(start));
    if ((inner || !words) && !scope.hand && is(element, CONTAINERS)) return false;
    if (inner) {
      const isRow = is(element, 'li') || (heightOf(box) <= TALLEST_ROW && inner <= MOST_CONTROLS_IN_A_ROW);
      return /[\p{L}\p{N}]/u.test(words) && ((sign === 'shown' && scope.hand) || (isRow && /shown|pressed/.test(sign)));
    }
    if (sign === 'hovered' && (words.length > LONGEST_HOVERED_TEXT || (!words && !listensFor(element, HOVER)))) return false;
    const isBlank = !words && !(element instanceof SVGElement);
    const isFlat = widthOf(box) > FLATTEST_ITEM * heightOf(box);
    if (sign === 'item' && isBlank && (!hasDatum(element) || isFlat)) return false;
    if (isBlank && isFlat && heightOf(box) <= THICKEST_RULE && plain(element).closest(MENUS)) return false;
    return sign === 'shown' || MEDIA.has(tagOf(element)) || areaOf(overlap(box, scope.outer)) <= LARGEST_TARGET;
  }

  /** Lists a read-only field if a click on it is likely to open something. */
  #readOnlyField(scope, sign, start) {
    const { element } = scope;
    const opens = /shown|pressed/.test(sign) || listensFor(element, FOCUS) || (element.placeholder && !element.value);
    return opens && element.readOnly && !scope.inert ? this.#list(scope, 'click', start) : null;
  }

  #sayValue(scope) {
    const { element, box } = scope;
    if (!this.shows(scope) || isToggle(element) || element.type === 'file') return;
    this.sayApart(element.options ? chosenLabels(element) : fieldValue(element, MAX_TEXT).value, box);
  }

  /** Only the browser knows the role that a custom element has given itself, so the JVM decides. */
  #guess(scope, start) {
    const boxes = scope.unseen || scope.disabled ? [] : boxesOf(scope.element, scope.outer);
    if (!boxes.length || !this.#spend('guesses')) return;
    const place = probe(scope.element, boxes, (hit) => isWithin(hit, scope.element));
    const piece = { ...this.#describe(scope.element, 'click', boxes, place), guess: true };
    this.tokens.splice(start, 0, { piece, box: boxes[0] });
  }

  #areas(scope) {
    const name = scope.element.useMap.slice(1);
    const map = name && every(scope.element.getRootNode(), 'map').find((each) => each.name === name);
    for (const area of map ? map.areas : []) {
      const boxes = [overlap(boxOfArea(area, scope.box), scope.outer)].filter(hasArea);
      this.#list({ ...scope, element: area }, 'click', this.tokens.length, null, boxes);
    }
  }

  /** Puts a control before the tokens of what is in it, if any of it is in view, and returns its token. */
  #list(scope, kind, start, sign, boxes = boxesOf(scope.element, scope.outer)) {
    const surface = scope.element;
    const element = scope.editor ?? surface;
    // A styled checkbox, list or row of boxes for a code is often a transparent field over a drawing of it.
    const isOverlay = kind === 'type' && tagOf(element) === 'input' && scope.opacity <= FAINTEST && this.#liesOnDrawing(scope);
    const opacity = isStyledByLabel(element) || kind === 'select' || isOverlay ? scope.above.opacity : scope.opacity;
    if (!boxes.length || opacity <= FAINTEST) return null;
    const link = kind === 'click' && !sign ? this.#absorbLink(surface, start) : null;
    const reaches = (hit) => {
      if (!isWithin(hit, surface)) return operated(hit) === element;
      const nearest = ancestry(hit).find((up) => up === surface || this.#listed.has(up));
      return nearest === surface;
    };
    // A click is recorded under the name of what it hits, so that should be what the model was told.
    const isBest = (hit) => !sign || operated(hit) === element || hit.textContent === plain(element).textContent;
    let disabled = scope.disabled || is(element, ':disabled');
    let place = disabled ? {} : probe(surface, boxes, reaches, isBest);
    // Style sheets disable a link by letting the pointer through it.
    if (place.missed && !sign && scope.style.pointerEvents === 'none' && scope.above.style.pointerEvents !== 'none') {
      [disabled, place] = [true, {}];
    }
    const isDoubtful = scope.untold || isOverlay || (sign && (sign !== 'shown' || isWithin(place.hit, surface)));
    if ((place.missed && isDoubtful) || !this.#spend('controls')) return null;

    const piece = this.#describe(element, kind, boxes, place);
    const token = { piece: Object.assign(piece, { disabled }), box: boxes[0], element, isControl: !disabled };
    if (link) piece.fingerprint = link.fingerprint;
    if (sign === 'hovered') piece.states.push('hoverable');
    if (kind === 'type' && !piece.editor && (scope.hand || listensFor(element, PRESS | FOCUS))) {
      piece.states.push('clickable');
    }
    this.#takeWords(token, element, start);
    // The browser would name it by its tooltip.
    piece.prefersWords = /pressed|item|hovered/.test(sign) && !token.isNameless && !is(element, '[aria-labelledby]');
    // Words that can be double-clicked, say, may still be the label of the checkbox beside them.
    if (sign && !piece.states.length) token.label = piece.shows;
    this.tokens.splice(start, 0, token);
    if (!disabled) this.#listed.add(surface);
    return token;
  }

  #liesOnDrawing({ element, style, box, above }) {
    const isUnder = (other) => other instanceof Element && other !== element && areaOf(overlap(boxOf(other), box)) > 0;
    const around = [above.element, above.above?.element].filter(Boolean).flatMap((each) => [...childrenOf(each)]);
    return style.position === 'absolute' && around.some((other) => other !== above.element && isUnder(other));
  }

  /** Turns a link that is all of a tab or a menu's item back into words, so that one control is not listed twice. */
  #absorbLink(element, start) {
    const inner = this.tokens.slice(start).filter((token) => !('gap' in token));
    const [{ piece, box, element: link } = {}] = inner;
    if (inner.length !== 1 || !piece?.shows || piece.disabled || tagOf(link) !== 'a' || is(element, 'summary')) return null;
    this.tokens.splice(start, Infinity, { text: piece.shows, box });
    this.#listed.delete(link);
    return piece;
  }

  /** Names a control from its markup, and moves a short label out of the text, since its name will say it. */
  #takeWords(token, element, start) {
    const { piece } = token;
    const within = this.tokens.slice(start);
    const words = wordsOf(within);
    const end = within.findIndex((each) => each.piece && each.piece.kind !== 'image');
    const [label, rest] = end < 0 ? [within, []] : [within.slice(0, end), within.slice(end)];
    const hasShape = within.some((each) => each === CELL || each.text?.includes('\n'));
    if (words.length <= LONGEST_LABEL && !hasShape && !rest.some((each) => each.text)) {
      // The gap before a control within it stays, since that may begin a line.
      const last = label.findLastIndex((each) => !('gap' in each));
      this.tokens.splice(start, rest.length ? last + 1 : label.length);
      piece.shows = words;
    }
    const own = plain(element);
    const opening = words.length <= LONGEST_LABEL ? words : readable(within.find((each) => each.text)?.text);
    const names = [attribute(element, 'aria-label'), own.labels?.[0]?.innerText, own.placeholder, opening];
    piece.words = names.map(readable).find(Boolean);
    token.isNameless = !piece.words;
  }

  #nameFromAround(element, { kind }, index) {
    const isField = kind !== 'click' || is(element, 'input:not([type=image])');
    const afterFirst = isToggle(element) || element instanceof SVGElement;
    const near = () => wordsNear(this.tokens, index, afterFirst, isField ? Infinity : NEAR);
    const name = isField
      ? titleOf(element) || columnOf(element, this.grid) || near() || rowOf(element)
      : meaningOf(element) || near();
    if (name && isField) earlierLabels.set(element, name);
    return name || earlierLabels.get(element) || lastResortOf(element);
  }

  #describe(element, kind, boxes, { x, y, missed, hit }) {
    const isBlocked = this.#modal && !isWithin(element, this.#modal);
    const isField = kind === 'type' || is(element, `:is(input, textarea)[readonly], ${EDITOR_INPUTS}`);
    const states = {
      password: isSecret(element),
      filled: isSecret(element) && element.value !== '',
      multiline: isField && tagOf(element) !== 'input',
      multiple: (kind === 'select' || isFileInput(element)) && element.multiple,
      readonly: isField && kind === 'click',
      file: isFileInput(element),
    };
    return {
      kind,
      node: keep(element),
      x,
      y,
      cover: missed ? nameCover(isBlocked ? this.#modal : hit) : undefined,
      box: edgesOf(boxes[0]),
      role: isField ? 'textbox' : roleOf(element),
      ...(kind === 'click' && is(element, '.checked, .is-checked') && { checked: true }),
      ...(isToggle(element) && { checked: element.checked, role: element.type }),
      ...(isField && !isToggle(element) && fieldValue(element, MAX_VALUE)),
      ...(kind === 'select' && this.#options(element)),
      ...(states.file && { value: [...element.files].map((file) => file.name).join(', ').slice(0, MAX_VALUE) }),
      states: Object.keys(states).filter((state) => states[state]),
      groups: this.#context(element),
      fingerprint: fingerprintOf(element, this.#forms),
    };
  }

  #options(select) {
    const usable = usableOptions(select);
    const most = Math.min(MAX_OPTIONS, Math.max(0, this.#budget.options));
    this.#spend('options', Math.min(MAX_OPTIONS, usable.length));
    const told = (options) => options.map((option) => [option.value.slice(0, 1000), squeeze(option.label)]);
    const chosen = told([...select.selectedOptions].slice(0, Math.max(1, most)));
    return { options: told(usable.slice(0, most)), chosen, value: chosen.map(([value]) => value).join(', ') };
  }

  /** Lists the groups around an element, innermost first: a row by its words, others by node. */
  #context(element) {
    const groups = ancestry(parentOf(element)).filter((up) => is(up, `${ROWS}, li, ${GROUPS}`) || isCustom(up));
    return [...groups.take(MAX_GROUPS)].map((group) => {
      if (!this.#groups.has(group)) this.#groups.set(group, is(group, `${ROWS}, li`) ? nameRow(group) : keep(group));
      return this.#groups.get(group);
    });
  }

  /** Holds a pane's place, and tells whether the element is one. It is described once all bars are known. */
  #pane(scope) {
    const room = roomOf(scope.element, scope.style);
    if (room && this.shows(scope) && this.#spend('controls')) {
      const token = { piece: {} };
      this.tokens.push(token);
      this.#panes.push([token, scope.element, overlap(scope.box, scope.outer), room]);
    }
    return !!room;
  }

  #frame(scope) {
    const { element, style, box } = scope;
    if (!this.shows(scope) || !this.#spend('controls')) return;
    const scale = box.width / element.offsetWidth;
    const left = box.left + scale * (element.clientLeft + parseFloat(style.paddingLeft));
    const top = box.top + scale * (element.clientTop + parseFloat(style.paddingTop));
    const inner = edgesOf(overlap(box, scope.outer)).map((edge, side) => (edge - (side % 2 ? top : left)) / scale);
    this.tokens.push(BREAK, { piece: { kind: 'frame', node: keep(element), left, top, scale, inner } }, BREAK);
  }

  #signal(element) {
    const text = squeeze(plain(element).innerText);
    const isShown = plain(element).checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (text && isShown && this.signals.length < MAX_SIGNALS && !this.signals.some((other) => other[1] === text)) {
      this.signals.push([attribute(element, 'role') ?? (tagOf(element) === 'output' ? 'status' : 'live'), text]);
    }
  }
}
