// Names for what the accessibility tree leaves nameless.

const LONGEST_LABEL = 80;
const NEAR = 40;
const NAMING_CELLS = 4;
const TITLES = ['aria-label', 'title', 'alt', 'data-tooltip', 'data-tooltip-content', 'data-original-title', 'data-title'];
const ICON_CLASS = /(?:^|\s)(?:[\w-]*?icon|fa|bi|mdi|ti|pi|ri|la|lucide|feather)[-_]+([a-z][\w-]*)/gi;
const ICON_STYLE = /^(solid|regular|light|brands|fw|xs|sm|md|lg|xl|small|large|white|only|button|btn|svg|ui|has|wrapper)$/i;
const STYLING_CLASS = /^(ng|is|has|tw|css|sc|d|col|[mp][trblxy]?|[wh]|bg|text)-|^(ui|btn|flex)$|icon$|[:[]/;
const ACTION_WORD = new RegExp(
  `\\b(${`add back cancel close collapse copy delete dismiss download edit expand favorite filter forward help like menu
    more next pause play prev previous print refresh remove reply retweet save search send settings share sort star
    submit toggle trash destroy upload zoom`
    .split(/\s+/)
    .join('|')})\\b`,
);

/** Drops what an icon font draws, which has no meaning as letters. */
const readable = (text) => squeeze(text?.replace(/[\p{Co}\u200b\ufeff]/gu, ''));

const asWords = (token) => squeeze(token?.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_\s]+/g, ' ').toLowerCase());

function titleOf(element) {
  const drawn = element instanceof SVGElement ? first(element, ':scope > title')?.textContent : '';
  return [...TITLES.map((name) => attribute(element, name)), drawn].map(readable).find(Boolean);
}

/** Returns what an image, a gauge or a wordless icon stands for. */
function imageText(element) {
  if (is(element, 'progress[value], meter')) return `${element.value} of ${element.max}`;
  if (!is(element, 'img, svg, canvas, [role~=img], :is(i, span):empty')) return '';
  return is(element, 'svg:has(text), [role~=img]:has(text)') ? '' : (titleOf(element) ?? '');
}

function fileOf(element) {
  const { backgroundImage, content, maskImage } = getComputedStyle(element);
  const address =
    attribute(element, 'src') ??
    (tagOf(element) === 'use' ? element.href.baseVal : /url\("(.*?)"/.exec(backgroundImage + content + maskImage)?.[1]);
  if (!address || /^(data|blob):/.test(address)) return '';
  return asWords(address.replace(/\?[^#]*/, '').split(/[/#]/).at(-1).replace(/\.\w+$/, '')).slice(0, NEAR);
}

function iconOf(element) {
  const named = [...(attribute(element, 'class') ?? '').matchAll(ICON_CLASS)].map((found) => found[1]);
  const icon = attribute(element, 'data-icon')?.split(':').at(-1);
  return asWords(icon ?? named.find((name) => !ICON_STYLE.test(name)));
}

const marksOf = (element) => asWords(`${attribute(element, 'id') ?? ''} ${attribute(element, 'class') ?? ''}`);

/** Returns what the markup says of a wordless control's meaning: a title, an image, or an icon's class. */
function meaningOf(element) {
  const parts = [element, ...every(element, '*').slice(0, 8)];
  const sources = [titleOf, iconOf, fileOf, (part) => ACTION_WORD.exec(marksOf(part))?.[1]];
  return sources.values().flatMap((source) => parts.map(source)).find(Boolean) ?? '';
}

/** Returns whatever tells an element from its like, when nothing says what it means. */
function lastResortOf(element) {
  const datum = Object.values(plain(element).dataset ?? {}).find((value) => /^[^{[:]{1,40}$/.test(value));
  const [name, id] = ['name', 'id'].map((mark) => asWords(attribute(element, mark)));
  const kind = asWords([...plain(element).classList].find((each) => !STYLING_CLASS.test(each)));
  const paint = ['fill', 'stroke'].map((part) => attribute(element, part)).find((color) => color && color !== 'none');
  const shape = element instanceof SVGGeometryElement ? `${paint ?? ''} ${tagOf(element)}` : '';
  return squeeze([name, id, datum, kind, shape].find(Boolean)).slice(0, NEAR);
}

/** Returns the heading of the column that a control stands in. */
function columnOf(element, grid) {
  const cell = plain(element).closest('td');
  let name = '';
  for (const row of cell?.closest('table')?.rows ?? []) {
    if (row === cell.parentElement || first(row, 'td:not(:empty), input')) break;
    const heading = grid.cellInLineWith(cell, row);
    // One over several columns gives way to those under it, and is a title if it has its row to itself.
    const isShared = heading?.colSpan > 1;
    if (!isShared || row.cells.length > 1) name = squeeze(heading?.innerText) || name;
    if (!isShared) break;
  }
  return name;
}

/** Returns the name of the table's row that a control stands in. */
function rowOf(element) {
  const row = plain(element).closest('tr');
  return row ? nameRow(row) : '';
}

/** Returns the words next to the token at an index: beside it, or just above it. */
function wordsNear(tokens, index, afterFirst, reach = Infinity) {
  const { box, element } = tokens[index];
  const neighbor = (step) => {
    let at = index + step;
    // A lone colon or asterisk belongs to the label before it.
    while (tokens[at] && ('gap' in tokens[at] || /^[\s*:]*$/.test(tokens[at].text ?? 'piece'))) at += step;
    const { text, label, box: around } = tokens[at] ?? {};
    const words = text ?? (afterFirst && label);
    if (!words || !around) return null;
    // So does a count, such as "(3)".
    const lead = step < 0 && !/\p{L}/u.test(words) && tokens[tokens[at - 1] === SPACE ? at - 2 : at - 1];
    if (!lead?.text || !lead.box || !shareLine(lead.box, around)) return { text: words, box: around };
    return { text: `${lead.text} ${words}`, box: widen(around, { left: around.left - lead.box.left }) };
  };
  const [before, after] = [neighbor(-1), neighbor(1)];
  const isBeside = (token) =>
    token && -widthOf(overlap(box, token.box)) < reach && (shareLine(token.box, box) || hasArea(overlap(box, token.box)));
  const isAbove = (token) =>
    token && Math.abs(box.top - token.box.bottom) < NEAR && widthOf(overlap(token.box, box)) > 0;
  const beside = (afterFirst ? [after, before] : [before]).find(isBeside);
  // What follows a field that edits an item in place is the item's next column.
  const isInPlace = !afterFirst && element.value && is(element, 'li > input, li > * > input');
  const found = beside ?? (isAbove(before) ? before : isBeside(after) && !isInPlace ? after : null);
  const words = readable(found?.text);
  return words.length <= LONGEST_LABEL ? words : '';
}

/** Names a row by its first cell that has words, and a list's item by its first words outside a control. */
function nameRow(row) {
  let words;
  if (is(row, ROWS)) {
    const cellsOf = (each) =>
      every(each, CELLS)
        .slice(0, NAMING_CELLS)
        .map((cell) => (first(cell, 'select') ? '' : squeeze(plain(cell).innerText)));
    const neighbor = plain(row).nextElementSibling ?? plain(row).previousElementSibling;
    const [own, other] = [cellsOf(row), neighbor ? cellsOf(neighbor) : []];
    // A link such as "edit" that begins every row tells none from another.
    const isCommon = (index) => other.includes(own[index]) && first(every(row, CELLS)[index], CLICKABLE);
    words = own.find((cell, index) => cell && !isCommon(index)) ?? own.find(Boolean);
  } else {
    const filter = (node) => {
      if (node instanceof Text) return /\S/.test(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
      const isApart =
        is(node, `${CLICKABLE}, [onclick], ${UNREAD}, select, textarea, ul, ol`) || !plain(node).checkVisibility();
      return isApart ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    };
    const walker = document.createTreeWalker(row, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, filter);
    words = squeeze(walker.nextNode()?.data);
  }
  return (words ?? '').slice(0, LONGEST_LABEL);
}

/** Names what lies over a control: the dialog that it belongs to, or else the element itself. */
function nameCover(hit) {
  if (!hit) return 'nothing that takes a click';
  const cover = ancestry(hit).find((up) => is(up, 'dialog, [role*=dialog]')) ?? operated(hit);
  const words = squeeze(attribute(cover, 'aria-label') || (is(cover, 'html, body') ? '' : plain(cover).innerText));
  const name = attribute(cover, 'role') ?? [tagOf(cover), attribute(cover, 'id')].filter(Boolean).join('#');
  return words ? `${name} "${words.slice(0, LONGEST_LABEL)}"` : name;
}
