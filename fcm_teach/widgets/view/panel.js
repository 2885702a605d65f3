// One panel in the page: its title and legend as text, its canvas, and what a hand does there.

// How near to a point, in pixels, the pointer must be to ask about it.
const REACH = { mouse: 10, pen: 10, touch: 20 };
// A press that goes farther, in pixels, is not a click. Nor is a touch of more milliseconds.
const CLICK = { distance: 6, time: 500 };

function keyElement([symbol, color, text], theme) {
  const swatch = element("span", "", symbol);
  swatch.style.color = theme.css(color);
  swatch.setAttribute("aria-hidden", "true");
  return element("span", "fcm-key", swatch, ` ${text}`);
}

class PanelView {
  title = element("div", "fcm-title");
  canvas = element("canvas");
  // Covers the box, in which places are fractions. It holds the handles and the tip.
  box = element("div", "fcm-box");
  root = element("div", "fcm-panel", this.title, element("div", "fcm-sheet", this.canvas, this.box));
  handles = [];
  #tip = element("div", "fcm-tip");
  #spot = element("div", "fcm-spot", this.#tip);
  #drawn = {};
  #isPointedAt = false;

  constructor(send) {
    this.send = (event) => send({ ...event, panel: this.index });
    this.#tip.setAttribute("role", "tooltip");
    this.#watchPointer();
  }

  // `width` is the column's in the page, and `fullWidth` what the scene drew it for.
  show(panel, buffer, { width, fullWidth, density, theme }) {
    const { start, ...content } = (this.panel = panel);
    const look = JSON.stringify([content, width, density]);
    if (theme !== this.#drawn.theme) this.#drawn = { theme };
    if (look === this.#drawn.look) return;
    this.#drawn.look = look;

    const [left, top, right, bottom] = panel.margins;
    const stretch = panel.keeps_shape ? (width - left - right) / (fullWidth - left - right) : 1;
    const box = { left, top, width: width - left - right, height: Math.round(panel.height * stretch) };
    this.#resize(box, width, top + box.height + bottom, density);
    this.#writeTitle(theme);
    this.#placeHandles();
    this.box.classList.toggle("fcm-takes-points", panel.takes_points);
    paintPanel(this.canvas, panel, buffer, box, theme, density);
  }

  showTip(tip) {
    if (!tip || !this.#isPointedAt) return this.#spot.remove();
    const [x, y] = tip.at;
    const keys = tip.keys.map((key) => keyElement(key, this.#drawn.theme));
    this.#tip.replaceChildren(element("b", "", tip.title), ...keys);
    this.#tip.style.translate = `${-100 * x}% ${y > 0.5 ? "calc(-100% - 14px)" : "14px"}`;
    Object.assign(this.#spot.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    this.box.append(this.#spot);
  }

  #resize(box, width, height, density) {
    const size = JSON.stringify([box, width, height, density]);
    if (size === this.#drawn.size) return;
    this.#drawn.size = size;
    this.canvas.width = Math.round(width * density);
    this.canvas.height = Math.round(height * density);
    this.canvas.style.width = `${width}px`;
    this.canvas.style.height = this.canvas.parentNode.style.height = `${height}px`;
    for (const [side, pixels] of Object.entries(box)) this.box.style[side] = `${pixels}px`;
  }

  #writeTitle(theme) {
    const { title, keys } = this.panel;
    const words = JSON.stringify([title, keys]);
    if (words === this.#drawn.words) return;
    this.#drawn.words = words;
    const legend = element("div", "fcm-legend", ...keys.map((key) => keyElement(key, theme)));
    this.title.replaceChildren(title, legend);
  }

  #placeHandles() {
    const places = this.panel.handles;
    while (this.handles.length > places.length) this.handles.pop().remove();
    places.forEach(([x, y], i) => {
      this.handles[i] ??= this.box.appendChild(element("div", "fcm-handle"));
      Object.assign(this.handles[i].style, { left: `${100 * x}%`, top: `${100 * y}%` });
    });
  }

  #watchPointer() {
    let press = null;
    const isDragging = () => press !== null && press.handle !== null;
    const locate = ({ clientX, clientY, pointerType }) => {
      const { left, top, width, height } = this.box.getBoundingClientRect();
      const reach = REACH[pointerType] ?? REACH.mouse;
      const at = [(clientX - left) / width, (clientY - top) / height];
      return { at, reach: [reach / width, reach / height] };
    };
    // Handles may overlap, and the nearest is the one that is meant.
    const nearestHandle = ({ at, reach }) => {
      const gap = ([x, y]) => Math.hypot((x - at[0]) / reach[0], (y - at[1]) / reach[1]);
      const gaps = this.panel.handles.map(gap);
      return gaps.indexOf(Math.min(...gaps));
    };
    const point = (event) => {
      this.#isPointedAt = this.panel.has_tips && event?.target === this.box;
      if (this.#isPointedAt) this.send({ type: "hover", ...locate(event) });
      else this.showTip(null);
    };

    this.box.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      const handle = event.target === this.box ? null : nearestHandle(locate(event));
      press = { handle, x: event.clientX, y: event.clientY, time: event.timeStamp };
      if (handle !== null) this.box.setPointerCapture(event.pointerId);
      if (handle !== null || event.pointerType === "touch") point(event);
    });
    const drag = (event) => {
      const { isPrimary, clientX: x, clientY: y } = event;
      if (!isPrimary || !isDragging() || (x === press.x && y === press.y)) return;
      Object.assign(press, { x, y });
      this.send({ type: "drag", handle: press.handle, at: locate(event).at });
    };
    // Some browsers report a move at once, as well as with the screen's next frame.
    for (const type of ["pointerrawupdate", "pointermove"]) this.box.addEventListener(type, drag);
    this.box.addEventListener("pointermove", (event) => event.isPrimary && !isDragging() && point(event));
    this.box.addEventListener("pointerup", (event) => {
      const isClick =
        press?.handle === null &&
        Math.hypot(event.clientX - press.x, event.clientY - press.y) <= CLICK.distance &&
        (event.pointerType !== "touch" || event.timeStamp - press.time <= CLICK.time);
      press = null;
      if (!isClick || !this.panel.takes_points) return;
      this.send({ type: "add", at: locate(event).at });
      point(event);
    });
    for (const type of ["pointercancel", "pointerleave"]) {
      this.box.addEventListener(type, () => point((press = null)));
    }
    // A finger that rests on a point asks for its memberships, and not for a menu.
    this.box.addEventListener("contextmenu", (event) => {
      if (!press) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
}
