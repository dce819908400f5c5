// Asks a code editor for all its text, which only the page's own world can do. It is called on the editor's input.
function (limit) {
  const around = (selector) => this.closest(selector);
  const isMine = (editor) => typeof editor?.getDomNode === 'function' && editor.getDomNode() === around('.monaco-editor');

  // A bundled Monaco has no global of its own, but pages often keep their editors in one.
  function monaco() {
    const globals = Object.values(Object.getOwnPropertyDescriptors(globalThis))
      .map(({ value }) => value)
      .filter((value) => Array.isArray(value) || Object.prototype.toString.call(value) === '[object Object]');
    return [...(globalThis.monaco?.editor?.getEditors?.() ?? []), ...globals.flat()].find((each) => {
      try {
        return isMine(each);
      } catch {
        // Another origin's window refuses to be looked at.
        return false;
      }
    });
  }

  const text =
    (this.cmTile?.root ?? this.cmView?.rootView)?.view?.state.doc.toString() ??
    around('.CodeMirror')?.CodeMirror?.getValue() ??
    around('.ace_editor')?.env?.editor?.getValue() ??
    (around('.monaco-editor') && monaco()?.getValue());
  return typeof text === 'string' ? text.slice(0, limit) : null;
}
