// Jupyter would take Enter, Space or a letter on a control for a command to the cell. Suppress its
// shortcuts inside `root`, except those that save and run. Returns a function that undoes this.
function suppressShortcuts(root) {
  const S_KEY_CODE = 83;
  const listening = new AbortController();
  function onKeyDown({ target, key, keyCode, ctrlKey, metaKey, shiftKey }) {
    if (!root.contains(target)) return;
    const isSave = keyCode === S_KEY_CODE && (ctrlKey || metaKey);
    const isRun = key === "Enter" && shiftKey;
    root.toggleAttribute("data-lm-suppress-shortcuts", !isSave && !isRun);
  }
  addEventListener("keydown", onKeyDown, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
