// The sliders, menus, switches and buttons under the picture: all the browser's own.

const PLAYING_PACE = 350; // milliseconds for a step
const KNOB_WIDTH = 16; // pixels

function input(type, label, properties) {
  const made = Object.assign(element("input"), { type, ...properties });
  made.setAttribute("aria-label", label);
  return made;
}

function button(label, onclick) {
  return Object.assign(element("button", "", label), { type: "button", onclick });
}

// The browser's own drag waits for the screen's next frame, which takes as long as Python does.
// So where a mouse's moves are reported at once, the knob follows those.
function followMouse(knob) {
  let isHeld = false;
  let isAhead = false;
  knob.addEventListener("pointerdown", ({ pointerType }) => (isHeld = pointerType === "mouse"));
  knob.addEventListener("pointerrawupdate", ({ buttons, offsetX }) => {
    isAhead = isHeld &&= buttons === 1;
    if (!isHeld) return;
    const part = (offsetX - KNOB_WIDTH / 2) / (knob.clientWidth - KNOB_WIDTH);
    const before = knob.value;
    knob.value = Number(knob.min) + part * (knob.max - knob.min);
    if (knob.value !== before) knob.dispatchEvent(new Event("input", { bubbles: true }));
  });
  knob.addEventListener("pointerup", () => (isAhead = isHeld = false));
  knob.addEventListener("mousemove", (event) => isAhead && event.preventDefault());
}

// Each makes a control's `fields`, and a function to `show` its state. `set` reports a value.
const CONTROLS = {
  slider(label, set) {
    const knob = input("range", label, { oninput: () => set(knob.valueAsNumber) });
    const readout = input("text", "Type a value", { title: label, spellcheck: false });
    let isTyping = false;
    readout.oninput = () => (isTyping = true);
    readout.onblur = () => {
      if (isTyping) set(readout.value);
      isTyping = false;
    };
    readout.addEventListener("keydown", ({ key }) => key === "Enter" && readout.onblur());
    // Safari gives a slider no focus, and the keys would then go to the page.
    knob.onpointerdown = () => knob.focus({ preventScroll: true });
    followMouse(knob);
    function show(state) {
      for (const name of ["min", "max", "step", "value"]) {
        if (knob[name] !== String(state[name])) knob[name] = state[name];
      }
    }
    function read({ readout: text }) {
      if (isTyping || readout.value === text) return;
      readout.value = text;
      knob.setAttribute("aria-valuetext", text);
    }
    return { fields: [knob, readout], show, read };
  },

  menu(label, set) {
    const menu = Object.assign(element("select"), { onchange: () => set(menu.selectedIndex) });
    menu.setAttribute("aria-label", label);
    function show({ options, value }) {
      if (`${[...menu.options].map(({ text }) => text)}` !== `${options}`) {
        menu.replaceChildren(...options.map((text) => new Option(text)));
      }
      if (menu.selectedIndex !== value) menu.selectedIndex = value;
    }
    return { fields: [menu], show };
  },

  switch(label, set) {
    const box = input("checkbox", label, { onchange: () => set(box.checked) });
    return { fields: [box], show: ({ value }) => (box.checked = value) };
  },
};

class ControlsView {
  root = element("div", "fcm-controls");
  #controls = new Map();
  #remove;
  #play;
  #playing = null;

  constructor({ controls, timeline }, requests) {
    this.requests = requests;
    for (const { id, kind, label } of controls) {
      const set = (value) => {
        this.pause();
        requests.send({ type: "set", control: id, value });
      };
      const control = CONTROLS[kind](label, set);
      const [first, ...others] = control.fields;
      const row = element("div", "fcm-control", element("label", "", element("span", "", label), first));
      row.append(...others);
      row.dataset.control = id;
      this.root.append(row);
      this.#controls.set(id, control);
    }
    const ask = (type) => () => {
      this.pause();
      requests.send({ type });
    };
    this.#remove = button("Remove added points", ask("remove"));
    const player = timeline ? this.#player(timeline) : [];
    const reset = button("Reset", ask("reset"));
    this.root.append(element("div", "fcm-buttons", ...player, this.#remove, reset));
  }

  show({ controls, added, picture }) {
    for (const state of controls) {
      const control = this.#controls.get(state.id);
      // The hand may be past this frame already, and its knob must not jump back.
      if (!this.requests.awaits(state.id)) control.show(state);
      control.read?.(state);
    }
    if (!picture) return;
    const panels = picture.columns.flatMap((column) => column.panels);
    this.#remove.hidden = !panels.some((panel) => panel.takes_points);
    // Unlike `disabled`, this leaves the focus, and so the keys, in the explorer.
    mark(this.#remove, "aria-disabled", !added);
  }

  pause() {
    if (this.#playing === null) return;
    clearInterval(this.#playing);
    this.#playing = null;
    this.#play.textContent = "Play";
  }

  #player(id) {
    const [knob] = this.#controls.get(id).fields;
    const goTo = (value) => {
      knob.value = value;
      this.requests.send({ type: "set", control: id, value: knob.valueAsNumber });
    };
    const advance = () => {
      if (!this.requests.awaits(id)) goTo(knob.valueAsNumber + 1);
      if (knob.value === knob.max) this.pause();
    };
    this.#play = button("Play", () => {
      if (this.#playing !== null) return this.pause();
      if (knob.value === knob.max) goTo(knob.min);
      this.#playing = setInterval(advance, PLAYING_PACE);
      this.#play.textContent = "Pause";
    });
    const jump = (label, target) =>
      button(label, () => {
        this.pause();
        goTo(target());
      });
    return [
      this.#play,
      jump("Rewind", () => knob.min),
      jump("Back", () => knob.valueAsNumber - 1),
      jump("Step", () => knob.valueAsNumber + 1),
      jump("End", () => knob.max),
    ];
  }
}
