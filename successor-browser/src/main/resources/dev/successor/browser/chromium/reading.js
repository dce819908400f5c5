// Walks a document as it is drawn, through shadow trees, and lists what is in view.

/** One pass over the document. Its flow lists texts, controls and frames in reading order. */
class Reading {
  flow = [];
  signals = [];
  cut = false;
  #budget = {
    nodes: MAX_NODES,
    text: MAX_TEXT,
    controls: MAX_CONTROLS,
    options: MAX_ALL_OPTIONS,
    guesses: MAX_GUESSES,
  };
  #forms = new Map();
  #groups = new Map();
  #range = new Range();
  #modal = document.querySelector('dialog:modal');

  constructor(screen) {
    this.screen = screen;
  }

  #spend(what, amount = 1) {
    const enough = (this.#budget[what] -= amount) >= 0;
    this.cut ||= !enough && what !== 'guesses';
    return enough;
  }

  #say(text) {
    const last = this.flow.length - 1;
    if (typeof this.flow[last] !== 'string') this.flow.push(text);
    else if (text !== '\n' || !/(\n|\| )$/.test(this.flow[last].slice(-2))) this.flow[last] += text;
  }

  /** Adds a text node's words, or as many of them as are in view. */
  #words(node, within) {
    if (!/\S/.test(node.data))
      return within.mute || this.#say(within.lines && node.data.includes('\n') ? '\n' : ' ');
    if (within.mute) return;
    const boxOf = (from, to) => {
      this.#range.setStart(node, from);
      this.#range.setEnd(node, to);
      return this.#range.getBoundingClientRect();
    };
    const box = boxOf(0, node.length);
    if (!hasArea(overlap(box, within.clip))) return;
    const firstWhere = (test) => {
      let [low, high] = [0, node.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (test(boxOf(Math.max(0, middle - 8), middle + 1))) high = middle;
        else low = middle + 1;
      }
      return low;
    };
    const from = box.top < within.clip.top ? firstWhere((at) => at.bottom > within.clip.top + 1) : 0;
    const to =
      box.bottom > within.clip.bottom ? firstWhere((at) => at.top >= within.clip.bottom) : node.length;
    const seen = node.data.slice(from, to).replace(within.lines ? /[^\S\n]+/g : /\s+/g, ' ');
    const room = Math.max(0, this.#budget.text);
    this.#spend('text', seen.length);
    this.#say(seen.slice(0, room));
  }

  #fingerprint(element) {
    const scope =
      element.form ??
      ancestry(element).find((up) => is(up, 'form, dialog, [role~=form], [role*=dialog]')) ??
      element.getRootNode();
    if (!this.#forms.has(scope)) {
      const isForm = scope instanceof HTMLFormElement;
      const fields = isForm
        ? Reflect.get(HTMLFormElement.prototype, 'elements', scope)
        : scope.querySelectorAll('input:not([readonly], :disabled), select, textarea:read-write');
      const address = ['action', 'method', 'target'].map((name) => isForm && attribute(scope, name));
      const entries = [...fields]
        .filter((field) => !is(field, 'output, fieldset'))
        .flatMap((field) => [field.name, field.type, field.value, field.checked, field.disabled]);
      this.#forms.set(scope, hash([...address, ...entries]));
    }
    const own = ['type', 'href', 'target', 'formaction', 'formmethod'].map((name) =>
      element.getAttribute(name),
    );
    const isLink = is(element, 'a[href]:not([role])');
    return hash([element.localName, ...own, isLink ? '' : this.#forms.get(scope)]);
  }

  /** Lists the groups around an element, innermost first: a row by its words, others by node. */
  #context(element) {
    const groups = ancestry(parentOf(element)).filter(
      (up) => is(up, `${ROWS}, li, ${GROUPS}`) || isCustom(up),
    );
    return [...groups.take(12)].map((group) => {
      if (!this.#groups.has(group)) {
        this.#groups.set(group, is(group, `${ROWS}, li`) ? nameRow(group) : kept.push(group) - 1);
      }
      return this.#groups.get(group);
    });
  }

  #options(select) {
    const usable = [...select.options].filter((o) => !is(o, ':disabled, [hidden], [hidden] > *'));
    const listed = usable.slice(0, Math.min(MAX_OPTIONS, Math.max(0, this.#budget.options)));
    this.#spend('options', Math.min(MAX_OPTIONS, usable.length));
    return listed.map((option) => [option.value.slice(0, 1000), squeeze(option.label)]);
  }

  #place(element, boxes, passes) {
    const { hit, ...place } = probe(boxes, passes);
    place.wraps = ancestry(hit).some((up) => up === element);
    const blocked = this.#modal && !ancestry(element).some((up) => up === this.#modal);
    if (place.cover && blocked) place.cover = nameCover(this.#modal);
    const { left, top, right, bottom } = boxes[0];
    return { ...place, box: [left, top, right, bottom], node: kept.push(element) - 1 };
  }

  /** Adds a control if any of it is in view, and tells whether it did. */
  #control(element, kind, style, clip, guess) {
    // A styled checkbox is often a hidden input that is operated through its label.
    const surfaces = isToggle(element) ? [element, ...element.labels] : [element];
    const shown = { visibilityProperty: true, opacityProperty: !isToggle(element) && kind !== 'select' };
    const boxes = surfaces
      .flatMap((each) => (style.display === 'contents' ? [...each.children] : each))
      .flatMap((each) => [...each.getClientRects()].slice(0, 3).map((box) => [each, overlap(box, clip)]))
      .filter(([each, box]) => hasArea(box) && each.checkVisibility(shown))
      .map(([, box]) => box);
    if (!boxes.length || !this.#spend(guess ? 'guesses' : 'controls')) return false;
    const reaches = (hit) => {
      const operated = reader.operated(hit);
      // What is drawn inside it will do, unless that is a control of its own.
      const inside = (node) => ancestry(node).some((up) => up === element);
      return (
        operated === element ||
        (inside(hit) &&
          (kind === 'type' || !inside(operated) || !is(operated, `${CLICKABLE}, input, select, textarea`)))
      );
    };
    const place = this.#place(element, boxes, reaches);
    if (kind === 'click' && !is(element, CLICKABLE) && (place.wraps || repeatsControl(element))) return false;
    const secret = kind === 'type' && isSecret(element);
    const value = secret || isToggle(element) ? '' : valueOf(element, kind);
    this.flow.push({
      ...place,
      kind,
      guess,
      secret,
      value: String(value).slice(0, MAX_VALUE),
      filled: secret && element.value !== '',
      checked: isToggle(element) ? element.checked : undefined,
      type: element.type,
      multiline: kind === 'type' && element.localName !== 'input',
      options: kind === 'select' ? this.#options(element) : undefined,
      role: attribute(element, 'role') ?? (is(element, 'a, button') ? element.localName : 'generic'),
      words: squeeze(
        element.ariaLabel ||
          element.labels?.[0]?.innerText ||
          element.placeholder ||
          (kind === 'click' && element.innerText) ||
          attribute(element, 'title'),
      ),
      groups: this.#context(element),
      fingerprint: this.#fingerprint(element),
    });
    return true;
  }

  /** Describes something that scrolls, with a point where the wheel reaches it and nothing inside it. */
  pane(element, box, room) {
    const scrollerAt = (hit) =>
      ancestry(hit).find((up) => is(up, 'iframe, frame') || roomOf(up, getComputedStyle(up))) ??
      document.scrollingElement;
    let place = this.#place(element, [box], (hit) => scrollerAt(hit) === element);
    // The wheel also reaches it through a pane that has come to its end.
    if (place.cover) place = this.#place(element, [box], (hit) => ancestry(hit).some((up) => up === element));
    return { ...place, ...room, kind: 'scroll', role: 'pane', words: squeeze(element.ariaLabel) };
  }

  #frame(element, style, clip) {
    const outer = element.getBoundingClientRect();
    const scale = outer.width / element.offsetWidth;
    const left = outer.left + scale * (element.clientLeft + parseFloat(style.paddingLeft));
    const top = outer.top + scale * (element.clientTop + parseFloat(style.paddingTop));
    const box = overlap(outer, clip);
    if (hasArea(box) && this.#spend('controls')) {
      const inner = [box.left - left, box.top - top, box.right - left, box.bottom - top].map(
        (n) => n / scale,
      );
      this.flow.push({ kind: 'frame', node: kept.push(element) - 1, left, top, scale, inner });
    }
  }

  #signal(element) {
    const text = squeeze(element.innerText);
    if (text && this.signals.length < MAX_SIGNALS && element.checkVisibility({ visibilityProperty: true })) {
      const role = attribute(element, 'role') ?? (element.localName === 'output' ? 'status' : 'live');
      if (!this.signals.some((other) => other[1] === text)) this.signals.push([role, text]);
    }
  }

  /** Returns what an element's boxes are clipped to, which depends on how it is positioned. */
  #clipOf(element, style, above) {
    if (style.position === 'fixed' || is(element, ':modal, :popover-open')) return this.screen;
    return style.position === 'absolute' ? above.positioned : above.clip;
  }

  visit(element, above) {
    if (!this.#spend('nodes') || is(element, UNREAD)) return;
    this.cut ||= above.depth > MAX_DEPTH;
    const style = getComputedStyle(element);
    const drawn = style.display !== 'none';
    if (above.depth > MAX_DEPTH || (!drawn && !isToggle(element))) return;
    if (drawn && style.display !== 'contents' && !element.checkVisibility()) return;

    const clip = this.#clipOf(element, style, above);
    if (drawn && style.display !== 'contents' && isFarFrom(clip, element)) return;
    const off =
      !is(element, ':modal') &&
      (above.off || is(element, '[inert], [aria-hidden=true], [aria-disabled=true]'));
    const visible = style.visibility === 'visible';
    if (is(element, LIVE) && !off) this.#signal(element);
    if (is(element, 'iframe, frame')) return visible && this.#frame(element, style, clip);

    const isCell = is(element, CELLS);
    const isBlock =
      !isCell && drawn && (element.localName === 'br' || !/^(inline|contents|ruby)/.test(style.display));
    const edge = !isBlock
      ? style.display.startsWith('inline-')
        ? ' '
        : ''
      : above.inCell || above.inRow
        ? ' '
        : '\n';
    if (edge) this.#say(edge);

    const room =
      element !== document.scrollingElement && !is(element, 'select, textarea') && roomOf(element, style);
    const kind = off ? null : kindOf(element, style, above.hand);
    const operable = kind && !(room && !is(element, CLICKABLE) && kind === 'click');
    // Only the browser knows the role that a custom element has given itself.
    const guess =
      !kind && !off && isCustom(element) && !element.shadowRoot?.querySelector('button, a, input');
    const listed =
      (operable || guess) && this.#control(element, kind ?? 'click', style, clip, guess) && !guess;
    const box = style.overflow === 'visible' && !room ? null : overlap(element.getBoundingClientRect(), clip);
    if (room && visible && hasArea(box) && this.#spend('controls'))
      this.flow.push(this.pane(element, box, room));

    if (is(element, 'input, select, textarea') || (listed && kind === 'type')) {
      const isOnlyText =
        !listed && visible && !BUTTON_INPUTS.slice(4).includes(element.type) && !isSecret(element);
      if (
        isOnlyText &&
        hasArea(overlap(element.getBoundingClientRect(), clip)) &&
        element.checkVisibility({ opacityProperty: true })
      ) {
        const words = squeeze(element.selectedOptions?.[0]?.label ?? element.value);
        if (this.#spend('text', words.length)) this.#say(` ${words} `);
      }
    } else {
      // The root's overflow, and usually the body's, belongs to the viewport.
      const clips = box && !/^(inline|contents)$/.test(style.display) && (room || !is(element, 'html, body'));
      const inner = !clips
        ? clip
        : {
            ...(style.overflowX === 'visible' ? clip : box),
            top: style.overflowY === 'visible' ? clip.top : box.top,
            bottom: style.overflowY === 'visible' ? clip.bottom : box.bottom,
          };
      const saidByName = listed && !element.ariaLabel && element.textContent.trim().length <= LONGEST_LABEL;
      const quiet = above.quiet || saidByName || style.opacity === '0';
      const isLayout = isCell && element.querySelector('table, form, p ~ p');
      const within = {
        clip: inner,
        positioned: style.position !== 'static' || style.transform !== 'none' ? inner : above.positioned,
        depth: above.depth + 1,
        off,
        quiet,
        mute: quiet || !visible || (element.localName === 'details' && !element.open),
        hand: style.cursor === 'pointer',
        lines: style.whiteSpaceCollapse !== 'collapse',
        inRow: is(element, ROWS),
        inCell: isCell ? !isLayout : above.inCell,
      };
      for (const child of childrenOf(element)) {
        if (child.nodeType === Node.TEXT_NODE) this.#words(child, within);
        else if (child instanceof Element) this.#tryToVisit(child, within);
      }
    }
    if (isCell) this.#separate(element, clip);
    else if (edge) this.#say(edge);
  }

  #tryToVisit(element, above) {
    try {
      this.visit(element, above);
    } catch {
      this.cut = true;
    }
  }

  #separate(cell, clip) {
    if (cell.nextElementSibling && hasArea(overlap(cell.getBoundingClientRect(), clip))) this.#say(' | ');
  }
}
