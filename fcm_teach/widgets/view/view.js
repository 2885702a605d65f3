// An explorer in a page. It paints frames and passes events on, and knows no mathematics.

// A column may shrink to this part of its width before the columns stack.
const LEAST_WIDTH = 0.8;
const PATIENCE = 3000; // milliseconds
const WAITING = "Waiting for Python. If it has stopped, run this explorer again.";
const SUPPRESS_SHORTCUTS = "data-lm-suppress-shortcuts";
const S_KEY_CODE = 83;

// Puts an explorer into `parent`. `link.send(request)` must take the text to `LiveScene.answer`,
// and every frame, the first one too, must be given to `receive(text, data)` of what is returned.
export function mountExplorer(parent, link) {
  const view = new ExplorerView(link);
  parent.append(view.root);
  return view;
}

class ExplorerView {
  #headline = element("p", "fcm-headline");
  #picture = element("div", "fcm-picture");
  #notes = element("span", "fcm-notes");
  #invitation = element("span", "fcm-invitation");
  #footnote = element("p", "fcm-footnote", this.#notes, " ", this.#invitation);
  #trouble = element("p", "fcm-trouble");
  root = element("div", "fcm-explorer", this.#headline, this.#picture, this.#footnote, this.#trouble);
  #columns = [];
  #panels = [];
  #sizes = new ResizeObserver(() => this.#soon());
  #closing = new AbortController();
  #requests;
  #controls;
  #shown;
  #theme;
  #impatience = null;

  constructor(link) {
    this.#requests = new Requests(link, () => this.#showWaiting());
    this.root.tabIndex = -1;
    this.root.setAttribute("role", "group");
    this.#headline.setAttribute("role", "status");
    this.#trouble.setAttribute("role", "alert");
    this.#picture.setAttribute("role", "figure");
    this.#keepKeys();
    // The stylesheet gives the inherited color a transition, so a change of theme is announced.
    for (const type of ["transitionend", "transitioncancel"]) {
      this.root.addEventListener(type, ({ target }) => target === this.root && this.#soon());
    }
    for (const text of [this.#headline, this.#footnote]) this.#sizes.observe(text);
  }

  // `data` is an ArrayBuffer or a view of one.
  receive(text, data) {
    const frame = JSON.parse(text);
    this.#requests.answered(frame.answers); // first, so that Python works while we paint
    if (frame.picture) {
      this.#controls ??= this.#begin(frame);
      const bytes = new Uint8Array(data?.buffer ?? data ?? 0, data?.byteOffset, data?.byteLength);
      this.#shown = { ...frame, buffer: bytes.slice().buffer };
      if (this.#arrange()) this.layOut();
      else this.#paint();
    }
    if (frame.controls) this.#controls.show(frame);
    if (frame.picture || "tip" in frame) {
      this.#panels.forEach((panel, i) => panel.showTip(frame.tip?.panel === i && frame.tip));
    }
    if (frame.controls) write(this.#trouble, frame.fault ?? "");
    this.#restartTimeout();
  }

  // Asks for the present frame.
  refresh() {
    this.#requests.send({ type: "show", quiet: true });
  }

  // Covers the explorer with `message`. The link calls this when no request can be answered.
  showDisconnected(message) {
    this.#requests.clear();
    this.#controls.pause();
    this.#controls.show(this.#shown); // Undo the move that was not sent.
    this.root.classList.add("fcm-disconnected");
    write(this.#trouble, message);
    this.#restartTimeout();
  }

  // Measures the page and its theme again. Call it if a transform has scaled the explorer.
  layOut() {
    if (!this.#shown || !this.root.offsetWidth) return;
    const { color, fontFamily } = getComputedStyle(this.root);
    const { paper, dark } = this.#shown.picture;
    const isDark = Number(color.match(/[\d.]+/g)[1]) > 150; // The page's text is light.
    if (this.#theme?.isDark !== isDark) {
      this.#theme = Object.assign(new Theme(paper, isDark ? dark : {}, fontFamily), { isDark });
      this.root.dataset.theme = isDark ? "dark" : "light";
      this.root.style.setProperty("--fcm-paper", this.#theme.css(paper));
    }
    const zoom = this.root.getBoundingClientRect().width / this.root.offsetWidth;
    this.density = devicePixelRatio * Math.max(1, Math.round(4 * zoom) / 4);
    for (const column of this.#columns) column.width = column.root.clientWidth;
    this.#paint();
  }

  close() {
    this.#closing.abort();
    this.#sizes.disconnect();
    this.#controls?.pause();
    clearTimeout(this.#impatience);
    this.root.remove();
  }

  #begin(frame) {
    const controls = new ControlsView(frame, this.#requests);
    this.root.setAttribute("aria-label", `Explorer: ${frame.name}`);
    this.#picture.setAttribute("aria-label", frame.alt);
    this.#trouble.before(controls.root);
    return controls;
  }

  // Keeps the elements that are there, since a hand may hold one. Says whether the columns are new.
  #arrange() {
    const { columns } = this.#shown.picture;
    const widths = columns.map(({ width }) => width);
    const areNew = `${widths}` !== `${this.#columns.map(({ fullWidth }) => fullWidth)}`;
    if (areNew) {
      for (const { root } of this.#columns) this.#sizes.unobserve(root);
      this.#columns = widths.map((fullWidth) => {
        const root = element("div", "fcm-column");
        root.style.flex = `${fullWidth} 1 ${LEAST_WIDTH * fullWidth}px`;
        this.#sizes.observe(root);
        return { root, fullWidth, width: 0, panels: [] };
      });
      this.#picture.replaceChildren(...this.#columns.map(({ root }) => root));
    }
    this.#columns.forEach(({ root, panels }, i) => {
      while (panels.length > columns[i].panels.length) panels.pop().root.remove();
      while (panels.length < columns[i].panels.length) {
        panels.push(new PanelView((event) => this.#requests.send(event)));
        root.append(panels.at(-1).root);
      }
    });
    this.#panels = this.#columns.flatMap(({ panels }) => panels);
    this.#panels.forEach((panel, index) => (panel.index = index));
    return areNew;
  }

  #paint() {
    const [{ picture, buffer }, theme, { density }] = [this.#shown, this.#theme, this];
    write(this.#headline, picture.headline);
    write(this.#notes, picture.footnote);
    write(this.#invitation, picture.invitation);
    if (!theme) return;
    this.#headline.style.color = theme.css(picture.headline_color);
    this.#columns.forEach(({ panels, width, fullWidth }, i) => {
      if (!width) return;
      const room = { width, fullWidth, density, theme };
      panels.forEach((panel, j) => panel.show(picture.columns[i].panels[j], buffer, room));
    });
  }

  #soon() {
    requestAnimationFrame(() => this.#resized());
  }

  #resized() {
    const texts = [this.#headline, this.#footnote];
    const isNewWidth = this.#columns.some(({ root, width }) => root.clientWidth !== width);
    // At one width a text may grow but never shrink, or the picture would shake under a drag.
    for (const text of texts) text.style.minHeight = isNewWidth ? "" : `${text.offsetHeight}px`;
    this.layOut();
  }

  #restartTimeout() {
    clearTimeout(this.#impatience);
    this.#impatience = null;
    this.#showWaiting();
  }

  #showWaiting() {
    const { isBehind } = this.#requests;
    mark(this.root, "aria-busy", isBehind);
    if (isBehind) this.#impatience ??= setTimeout(() => write(this.#trouble, WAITING), PATIENCE);
  }

  // Keys belong to the controls, and not to a notebook or a deck. Only saving and running pass.
  #keepKeys() {
    // Jupyter matches shortcuts by keyCode, which Caps Lock and a non-Latin layout do not change.
    const passes = ({ key, keyCode, ctrlKey, metaKey, shiftKey }) =>
      (keyCode === S_KEY_CODE && (ctrlKey || metaKey)) || (key === "Enter" && shiftKey);
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.root.addEventListener(type, (event) => passes(event) || event.stopPropagation());
    }
    // Jupyter handles keys in the capture phase, unless the target has this attribute. It also
    // applies to descendants, so it must not stay on the previous target.
    let previousTarget = null;
    const suppressShortcuts = (event) => {
      if (!this.root.contains(event.target)) return;
      previousTarget?.removeAttribute(SUPPRESS_SHORTCUTS);
      event.target.toggleAttribute(SUPPRESS_SHORTCUTS, !passes(event));
      previousTarget = event.target;
    };
    addEventListener("keydown", suppressShortcuts, { capture: true, signal: this.#closing.signal });
  }
}
