// Buttons and panels that all phases use. `data-key` lets the focus survive a redraw.

import { html } from "../parts/dom.js";

export function button(label, onclick, attributes = {}) {
  return html("button.key", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/** A button that moves the game on. The second tap of a double tap must not hit its successor. */
export function advance(label, action, attributes = {}) {
  return button(label, (event) => event.detail < 2 && action(), { class: "primary", ...attributes });
}

export const nextBar = (...buttons) => html("div.next", {}, buttons);

export const headline = (text) => html("h2.headline", { tabindex: -1 }, text);

export const hint = (text) => html("p.hint", {}, text);

export const step = (title, ...content) => html("section.step", {}, headline(title), content);

export const centredStep = (...content) => html("section.step.centred", {}, content);

/** One of several tiles. Each is {value, content, label?, tone?}. */
export function picker({ key, label, tiles, chosen, choose }) {
  const buttons = tiles.map((tile) =>
    html(
      "button.tile",
      {
        type: "button",
        class: tile.tone,
        "data-key": `${key}-${tile.value}`,
        "aria-label": tile.label,
        "aria-pressed": String(tile.value === chosen),
        onclick: () => choose(tile.value),
      },
      tile.content,
    ),
  );
  return html("div.picker", { role: "group", "aria-label": label }, buttons);
}

export function openDialog(title, ...content) {
  const dialog = html(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    html("h2", { id: "dialog-title" }, title),
    content,
    button(gettext("Close"), closeDialog, { class: "quiet" }),
  );
  closeDialog();
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

/** A form with one line of text, for a dialog. */
export function textForm({ label, submitLabel, maxLength, submit }) {
  const input = html("input", { type: "text", required: true, maxlength: maxLength, autocomplete: "off", pattern: ".*\\S.*" });
  const onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    submit(input.value);
  };
  return html("form", { onsubmit }, html("label", {}, label, input), html("button.key.primary", {}, submitLabel));
}

export function printedCardForm(submit) {
  const label = gettext("The code on a printed card");
  return textForm({ label, submitLabel: gettext("Play this card"), maxLength: 40, submit });
}
