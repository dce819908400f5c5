// Where the cells of tables stand, since one that spans rows takes its columns from the rows below.

const isUndisplayed = (element) => getComputedStyle(element).display === 'none';
const spansRows = (cell) => cell.rowSpan !== 1 && getComputedStyle(cell).display === 'table-cell';

/** Lays tables out as they are asked about. It is good for one pass, since a page may change them. */
class Grid {
  #places = new Map();
  #hasSpans = new Map();

  /** Returns the cells of earlier rows that stand between a cell and the one before it in its row. */
  spansBefore(cell) {
    return this.#isSpanned(cell.parentElement?.parentElement) ? (this.#placeOf(cell)?.spans ?? []) : [];
  }

  /** Returns a row's own cell in the column in which another cell begins. */
  cellInLineWith(cell, row) {
    const column = this.#placeOf(cell)?.start;
    return [...row.cells].find((each) => {
      const place = this.#placeOf(each);
      return place && place.start <= column && column < place.end;
    });
  }

  #isSpanned(section) {
    if (!section) return false;
    if (!this.#hasSpans.has(section)) {
      this.#hasSpans.set(section, !!first(section, ':scope > tr > [rowspan]:not([rowspan="1"])'));
    }
    return this.#hasSpans.get(section);
  }

  #placeOf(cell) {
    const row = cell.parentElement;
    if (!(row instanceof HTMLTableRowElement)) return null;
    if (!this.#places.has(row)) {
      const section = row.parentElement;
      this.#layOut(this.#isSpanned(section) ? every(section, ':scope > tr') : [row]);
    }
    return this.#places.get(row).get(cell);
  }

  #layOut(rows) {
    let above = [];
    for (const row of rows) {
      const places = new Map();
      this.#places.set(row, places);
      const cells = [...row.cells];
      const displayed = cells.filter((cell) => !isUndisplayed(cell));
      let [start, next] = [0, 0];
      // Headings that are all hidden, as on a narrow screen, still name their columns.
      for (const cell of displayed.length ? displayed : cells) {
        const spans = [];
        for (; above[next]?.start <= start; next++) {
          spans.push(above[next].cell);
          start = Math.max(start, above[next].end);
        }
        // A span of zero reaches to the end of its section.
        const rowsLeft = spansRows(cell) ? cell.rowSpan || Infinity : 1;
        places.set(cell, { cell, spans, start, end: (start += cell.colSpan), rowsLeft });
      }
      if (isUndisplayed(row)) continue;
      above = [...above, ...places.values()].filter((place) => --place.rowsLeft > 0).sort((a, b) => a.start - b.start);
    }
  }
}
