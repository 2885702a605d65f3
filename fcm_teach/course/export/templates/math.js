// Set up MathJax. `laidOut` resolves once mathematics, fonts and pictures have their final sizes.
const laidOut = new Promise((resolve) => {
  window.MathJax = {
    tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]], packages: { "[-]": ["noundefined"] } },
    // The menu offers renderers that would be fetched from the network.
    options: { enableMenu: false },
    startup: {
      async pageReady() {
        await Promise.all([...document.fonts].map((font) => font.load()));
        await MathJax.startup.defaultPageReady();
        document.querySelectorAll("mjx-container:not([display])").forEach(holdPunctuation);
        await Promise.allSettled([...document.images].map((image) => image.decode()));
        resolve();
      },
    },
  };
});

// Browsers may break a line between a formula and the comma that follows it.
function holdPunctuation(formula) {
  const mark = formula.nextSibling;
  if (!/^[.,;:?!)]/.test(mark?.nodeValue ?? "")) return;
  mark.splitText(1);
  const together = Object.assign(document.createElement("span"), { style: "white-space: nowrap" });
  formula.before(together);
  together.append(formula, mark);
}
