// Paints a panel's marks, as marks/kinds.py describes them, on a canvas.

const FULL_STRENGTH = 20;
const MOST_STAMPS = 2000;
const ARRAYS = { float32: Float32Array, uint8: Uint8Array, uint16: Uint16Array };
const ANCHORS = { left: 0, center: 0.5, right: 1 };

// Corners at equal angles from the top, whose distances from the middle take turns.
function regular(corners, radii, turn = 0) {
  const points = Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [2 * Math.PI * (i / corners + turn), radii[i % radii.length]];
    return `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  });
  return `M${points.join("L")}Z`;
}

// matplotlib's markers, 2 units wide.
const SHAPES = {
  o: "M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0Z",
  s: regular(4, [1.22], 1 / 8),
  D: regular(4, [1.22]),
  p: regular(5, [1]),
  h: regular(6, [1]),
  "*": regular(10, [1, 0.382]),
  "^": "M0 -1L1 1H-1Z",
  v: "M0 1L1 -1H-1Z",
  "<": "M-1 0L1 1V-1Z",
  ">": "M1 0L-1 1V-1Z",
  P: "M-.33 -1H.33V-.33H1V.33H.33V1H-.33V.33H-1V-.33H-.33Z",
  X: "M-.5 -1L0 -.5L.5 -1L1 -.5L.5 0L1 .5L.5 1L0 .5L-.5 1L-1 .5L-.5 0L-1 -.5Z",
  "|": "M0 -1V1",
  _: "M-1 0H1",
};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// These two leave the page alone if it says so already.
function mark(node, name, value) {
  if (node.getAttribute(name) !== `${value}`) node.setAttribute(name, value);
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// The colors of one theme, and the markers that have been drawn in them.
class Theme {
  #stamps = new Map();

  constructor(paper, replacements, font) {
    Object.assign(this, { paper, replacements, font });
  }

  #channels(code) {
    const hex = this.replacements[code] ?? code;
    return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  }

  rgba(color, paling = 1) {
    const [code, opacity, strength] = typeof color === "string" ? [color, 1, 1] : color;
    const paper = this.#channels(this.paper);
    const mix = (value, i) => Math.round(paper[i] + strength * paling * (value - paper[i]));
    return [...this.#channels(code).map(mix), opacity];
  }

  css(color, paling) {
    return `rgba(${this.rgba(color, paling)})`;
  }

  // Copying a small picture to each point costs far less than filling an outline there.
  stamp([shape, size, fill, edge, edgeWidth], strength, density) {
    const key = [shape, size, fill, edge, edgeWidth, strength, density].join();
    if (this.#stamps.has(key)) return this.#stamps.get(key);
    if (this.#stamps.size > MOST_STAMPS) this.#stamps.clear();
    const side = 2 * Math.ceil((density * (size * (shape === "D" ? 1.22 : 1) + edgeWidth)) / 2);
    const canvas = new OffscreenCanvas(side, side);
    const [pen, outline] = [canvas.getContext("2d"), new Path2D(SHAPES[shape])];
    pen.setTransform((density * size) / 2, 0, 0, (density * size) / 2, side / 2, side / 2);
    if (fill) {
      pen.fillStyle = this.css(fill, strength / FULL_STRENGTH);
      pen.fill(outline);
    }
    if (edgeWidth) {
      pen.strokeStyle = this.css(edge);
      pen.lineWidth = (2 * edgeWidth) / size;
      pen.lineJoin = "round";
      pen.stroke(outline);
    }
    this.#stamps.set(key, { image: canvas.transferToImageBitmap(), half: side / 2 });
    return this.#stamps.get(key);
  }
}

// `box` is where the panel's fractions lie on the canvas, in CSS pixels.
function paintPanel(canvas, panel, buffer, box, theme, density) {
  const pen = canvas.getContext("2d", { alpha: false });
  const across = (fraction) => box.left + fraction * box.width;
  const down = (fraction) => box.top + fraction * box.height;

  function array(stored) {
    const [[type, [offset, ...shape]]] = Object.entries(stored);
    const values = new ARRAYS[type](buffer, panel.start + offset, shape.reduce((a, b) => a * b));
    return Object.assign(values, { shape });
  }

  function trace(points, spare) {
    pen.beginPath();
    pen.rect(box.left - spare, box.top - spare, box.width + 2 * spare, box.height + 2 * spare);
    pen.clip();
    pen.beginPath();
    for (let i = 0, lifted = true; i < points.length; i += 2) {
      pen[lifted ? "moveTo" : "lineTo"](across(points[i]), down(points[i + 1]));
      lifted = Number.isNaN(points[i] + points[i + 1]);
    }
  }

  const painters = {
    Dots(places, shape, size, fill, edge, edgeWidth, palings) {
      const [points, strengths] = [array(places), palings && array(palings)];
      const [style, stamps] = [[shape, size, fill, edge, edgeWidth], []];
      pen.resetTransform();
      for (let i = 0; i < points.length; i += 2) {
        const strength = strengths ? strengths[i / 2] : FULL_STRENGTH;
        const { image, half } = (stamps[strength] ??= theme.stamp(style, strength, density));
        const [x, y] = [density * across(points[i]), density * down(points[i + 1])];
        pen.drawImage(image, Math.round(x) - half, Math.round(y) - half);
      }
    },

    Line(points, color, width, dashed) {
      trace(array(points), 1);
      Object.assign(pen, { strokeStyle: theme.css(color), lineWidth: width, lineJoin: "round" });
      if (dashed) pen.setLineDash([4, 3]);
      pen.stroke();
    },

    Area(points, color) {
      trace(array(points), 0);
      pen.fillStyle = theme.css(color);
      pen.fill();
    },

    Text(at, text, shift, align, size, color, bold, upright, backed) {
      pen.font = `${bold ? "bold " : ""}${size}px ${theme.font}`;
      pen.textBaseline = "middle";
      const { width } = pen.measureText(text);
      const [x, y] = [across(at[0]) + shift[0], down(at[1]) + shift[1]];
      const within = (start, length, room) => Math.max(0, Math.min(start, room / density - length));
      if (upright) {
        pen.translate(x, within(y - width / 2, width, canvas.height) + width);
        pen.rotate(-Math.PI / 2);
      } else {
        const top = within(y - size / 2, size, canvas.height);
        pen.translate(within(x - ANCHORS[align] * width, width, canvas.width), top + size / 2);
      }
      if (backed) {
        pen.fillStyle = theme.css([theme.paper, 0.85, 1]);
        pen.fillRect(-2, -0.6 * size, width + 4, 1.2 * size);
      }
      pen.fillStyle = theme.css(color);
      pen.fillText(text, 0, 0.5);
    },

    Image(entries, palette, smooth) {
      const indices = array(entries);
      const [height, width] = indices.shape;
      const bytes = palette.map((color) => theme.rgba(color).map((v, i) => (i < 3 ? v : 255 * v)));
      const colors = new Uint32Array(Uint8Array.from(bytes.flat()).buffer);
      const image = new ImageData(width, height);
      const pixels = new Uint32Array(image.data.buffer);
      for (let i = 0; i < pixels.length; i++) pixels[i] = colors[indices[i]];
      const sheet = new OffscreenCanvas(width, height);
      sheet.getContext("2d").putImageData(image, 0, 0);
      pen.imageSmoothingEnabled = smooth;
      pen.drawImage(sheet, box.left, box.top, box.width, box.height);
    },
  };

  pen.fillStyle = theme.css(theme.paper);
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const [kind, ...fields] of panel.marks) {
    pen.save();
    pen.scale(density, density);
    painters[kind](...fields);
    pen.restore();
  }
}
