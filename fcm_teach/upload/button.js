// Python asks for the chosen file piece by piece, and words the status. This side only answers,
// and speaks for itself where Python cannot be reached.
const PATIENCE = 10000; // milliseconds
const REPLY_TIMEOUT_MS = 2000;
const SILENT =
  "Python has not answered, so your file has not arrived. If a cell is running, wait for it. " +
  "If not, run this cell again and choose the file again.";
const GONE = "Python has stopped or restarted. Run this cell again to use the button.";

export default () => {
  const views = new Set();
  let file, transfer, timer;
  let trouble = "";

  function say(words) {
    trouble = words;
    views.forEach((show) => show());
  }

  function tell(model, message, buffers = []) {
    clearTimeout(timer);
    timer = setTimeout(() => say(SILENT), PATIENCE);
    model.send({ transfer, ...message }, undefined, buffers);
  }

  function initialize({ model }) {
    model.on("comm_live_update", () => {
      clearTimeout(timer);
      say(GONE);
    });
    model.on("msg:custom", async (wanted) => {
      if (wanted.transfer !== transfer && file) return;
      clearTimeout(timer);
      say("");
      const { start, length } = wanted;
      if (start === null) return;
      if (!file) {
        // A reload loses the file. If another tab is sending it, the next request cancels this.
        const message = { kind: "unanswered", transfer: wanted.transfer, start };
        timer = setTimeout(() => model.send(message), REPLY_TIMEOUT_MS);
        return;
      }
      try {
        const piece = await file.slice(start, start + length).arrayBuffer();
        tell(model, { kind: "piece", transfer: wanted.transfer, start }, [piece]);
      } catch {
        tell(model, { kind: "unreadable", transfer: wanted.transfer });
      }
    });
  }

  function render({ model, el }) {
    el.classList.add("fcm-upload");
    el.innerHTML = `<input type="file" hidden><button></button><button>Clear</button>
      <span role="status" class="tex2jax_ignore mathjax_ignore"></span>`;
    const [input, choose, clear, status] = el.children;
    choose.textContent = `Upload your ${model.get("what")}`;
    choose.onclick = () => input.click();
    input.onchange = () => {
      if (!input.files.length) return;
      [file, transfer] = [input.files[0], `${Math.random()}`];
      input.value = ""; // so that the same file can be chosen again
      status.textContent = `${file.name} is waiting for Python.`;
      tell(model, { kind: "begin", name: file.name, size: file.size });
    };
    clear.onclick = () => {
      file = undefined;
      model.send({ kind: "clear" });
    };
    const restoreShortcuts = suppressShortcuts(el);

    function show() {
      status.textContent = trouble || model.get("status");
      el.classList.toggle("fcm-upload-failed", Boolean(trouble) || model.get("has_failed"));
      clear.hidden = !model.get("holds_a_file");
      choose.disabled = clear.disabled = trouble === GONE;
    }
    views.add(show);
    model.on("change:status", show);
    show();
    if (!file) model.send({ kind: "connected" });
    return () => {
      views.delete(show);
      restoreShortcuts();
    };
  }

  return { initialize, render };
};
