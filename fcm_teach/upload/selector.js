// Paints the page that Python sends, and passes each edit back. Cells are set as text, never HTML.
const DISCONNECTED = "Python has stopped or restarted. Run the cells again to change the ticks.";

function append(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  el.classList.add("fcm-upload", "fcm-selector", "tex2jax_ignore", "mathjax_ignore");
  el.innerHTML = `<fieldset>
    <div><label>Find a feature <input type="search" size="14"></label>
      <button>Previous</button><output></output><button>Next</button></div>
    <div><label>Unticked rows <input type="text" placeholder="such as 30, 41-43"></label></div>
    <div class="fcm-selector-cells"><table></table></div>
    </fieldset><span role="status"></span>`;
  const [fieldset, status] = el.children;
  const [search, excludedRows] = el.querySelectorAll("input");
  const [previous, next] = el.querySelectorAll("button");
  const table = el.querySelector("table");
  search.oninput = () => model.send({ kind: "search", value: search.value });
  excludedRows.oninput = () => model.send({ kind: "rows", value: excludedRows.value });
  previous.onclick = () => model.send({ kind: "page", value: -1 });
  next.onclick = () => model.send({ kind: "page", value: 1 });

  function appendCheckbox(parent, text, ariaLabel, checked, message) {
    const label = append(parent, "label");
    const box = append(label, "input", { type: "checkbox", checked });
    box.setAttribute("aria-label", ariaLabel);
    box.onchange = () => model.send({ ...message, value: box.checked });
    label.append(text);
    return box;
  }

  function paintHead(page) {
    const head = append(table, "thead");
    const [names, uses, logs] = [0, 1, 2].map(() => append(head, "tr"));
    append(names, "th", { textContent: "row" });
    appendCheckbox(append(uses, "td"), "use all", "use all", page.all_used, { kind: "column" });
    appendCheckbox(append(logs, "td"), "log all", "log all", page.all_logs, { kind: "log" });
    for (const { name, is_feature, used, log, log_allowed } of page.columns) {
      append(names, "th", { textContent: name, title: name, scope: "col" });
      const [useCell, logCell] = [append(uses, "td"), append(logs, "td")];
      if (!is_feature) continue;
      appendCheckbox(useCell, "use", `use ${name}`, used, { kind: "column", target: name });
      const box = appendCheckbox(logCell, "log", `log ${name}`, log, { kind: "log", target: name });
      box.disabled = !log_allowed;
      if (!log_allowed) logCell.title = "A log needs positive values, and no negative ones.";
    }
  }

  function paintBody(page) {
    const body = append(table, "tbody");
    let expectedIndex = 0;
    for (const { index, used, cells } of page.rows) {
      if (index !== expectedIndex) append(append(body, "tr"), "td", { textContent: "⋮" });
      expectedIndex = index + 1;
      const row = append(body, "tr");
      const message = { kind: "row", target: index };
      appendCheckbox(append(row, "td"), `${index}`, `use row ${index}`, used, message);
      cells.forEach((textContent, column) => {
        const cell = append(row, "td", { textContent });
        cell.classList.toggle("fcm-selector-unused", !used || !page.columns[column].used);
      });
    }
  }

  function paint() {
    const page = model.get("page");
    const focused = document.activeElement;
    const focusedLabel = table.contains(focused) && focused.getAttribute("aria-label");
    table.replaceChildren();
    append(table, "caption", { textContent: `The first and last rows of ${page.name}` });
    paintHead(page);
    paintBody(page);
    for (const box of table.querySelectorAll("input")) {
      if (box.getAttribute("aria-label") === focusedLabel) box.focus({ preventScroll: true });
    }
    if (focused !== search) search.value = page.query;
    if (focused !== excludedRows) excludedRows.value = page.excluded_rows;
    fieldset.firstElementChild.hidden = !page.is_paged;
    el.querySelector("output").textContent = page.position;
    previous.disabled = !page.has_previous;
    next.disabled = !page.has_next;
    status.textContent = page.status;
    el.classList.toggle("fcm-upload-failed", page.has_error);
  }

  model.on("change:page", paint);
  model.on("comm_live_update", () => {
    fieldset.disabled = true;
    status.textContent = DISCONNECTED;
    el.classList.add("fcm-upload-failed");
  });
  paint();
  return suppressShortcuts(el);
}

export default { render };
