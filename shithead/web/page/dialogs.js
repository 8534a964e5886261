// Boxes that open over the page.

import { button, el } from "./dom.js";
import { settle } from "./settling.js";

/** Resolves to the label of the button that closed it, or to "" for any other way out. */
export function openDialog(title, content, labels = ["Close"]) {
  const dialog = el("dialog", { "aria-labelledby": "dialog-title" });
  const close = (label) => {
    settle(); // now, since a browser says only later that it has closed
    dialog.close(label);
  };
  const buttons = labels.map((label, place) =>
    button(label, () => close(label), { class: !place && "primary", autofocus: !place }),
  );
  dialog.append(
    el("h2", { id: "dialog-title" }, title),
    el("div.content", { tabindex: 0 }, content),
    el("div.buttons", {}, buttons),
  );
  dialog.onclick = (event) => {
    if (event.target === dialog) close(""); // outside the box
  };
  document.body.append(dialog);
  dialog.showModal();
  settle();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

export function openRuleSheet({ name, sheet, warnings }) {
  return openDialog(`Rules: ${name}`, [
    warnings.map((warning) => el("p.warning", {}, warning)),
    sheet.map(({ heading, sentences }) => [
      el("h3", {}, heading),
      el(
        "ul",
        {},
        sentences.map((sentence) => el("li", {}, sentence)),
      ),
    ]),
  ]);
}
