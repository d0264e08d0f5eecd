// The two things for which a talk must deal with Voilà's own scripts.

// Voilà draws a widget inside a panel. If it gives up, it adds this class to the panel, and leaves
// only a line of text there. A panel that is still loading has only text too, but not the class.
const ABANDONED_WIDGET = "[data-model] > .jupyter-widgets:not(:has(*))";

// Any formula that our typesetter does not know is still LaTeX. Voilà's MathJax typesets each
// div of this class. It is given the formula alone, or it would take prices nearby for formulas.
export function markLatexForMathJax() {
  for (const formula of document.querySelectorAll(".ll-latex")) {
    const wrapper = document.createElement("div");
    wrapper.className = "jp-MarkdownOutput";
    wrapper.style.display = "contents";
    formula.replaceWith(wrapper);
    wrapper.append(formula);
  }
}

// Voilà gives up on a widget that is over two seconds late, as happens in a long talk on a slow
// laptop. Draw any such widget again.
export function redrawAbandonedWidgets(main) {
  for (const panel of main.querySelectorAll(ABANDONED_WIDGET)) redraw(panel.parentNode);
}

async function redraw(output) {
  output.replaceChildren();
  const manager = window.jupyterapp.widgetManager;
  const model = await manager.get_model(output.dataset.model);
  const { luminoWidget } = await manager.create_view(model);
  luminoWidget.constructor.attach(luminoWidget, output);
}
