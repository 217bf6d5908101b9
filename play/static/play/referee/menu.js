// What the referee needs now and then: latecomers, leaving, the way of entering choices, ending.

import { fill, html } from "../parts/dom.js";
import { button, closeDialog, hint, openDialog, printedCardForm, textForm } from "./controls.js";

const MAX_NAME_LENGTH = 40;

const closing = (action) => () => {
  closeDialog();
  action();
};

const link = (label, href) => html("a.key", { href, target: "_blank", rel: "noopener" }, label);

function addLatecomer(table) {
  const submit = (name) => table.send("join", { name });
  const form = textForm({ label: gettext("Name"), submitLabel: gettext("Take a seat"), maxLength: MAX_NAME_LENGTH, submit });
  openDialog(gettext("Add a latecomer"), form);
}

function letLeave(table) {
  const choices = table.view.seats.map(
    (seat, number) => !seat.left && button(fill(gettext("%(name)s leaves"), seat), closing(() => table.send("leave", { seat: number }))),
  );
  openDialog(gettext("Who is leaving?"), hint(gettext("They are passed over from now on, and cannot win.")), choices);
}

function confirmEnd(table) {
  openDialog(
    gettext("End the game now?"),
    hint(gettext("Whoever is in the lead wins. Undo takes this back.")),
    button(gettext("End the game"), closing(() => table.send("end")), { class: "primary wrong" }),
  );
}

function gameActions(table) {
  const { view } = table;
  const betweenRounds = !view.section;
  const mode = view.pass_device ? gettext("Let the referee enter the choices") : gettext("Pass the device round for choices");
  const swap = gettext("Swap for a printed card");
  return [
    button(gettext("Add a latecomer"), () => addLatecomer(table), { disabled: !view.can_join }),
    button(gettext("Let someone leave"), () => letLeave(table), { disabled: !betweenRounds }),
    !betweenRounds && hint(gettext("Players can only join or leave between rounds.")),
    ["choose", "judge"].includes(view.phase) && button(swap, () => openDialog(swap, printedCardForm((card) => table.send("skip", { card })))),
    button(mode, closing(() => table.change({ pass_device: !view.pass_device }))),
    button(gettext("End the game now"), () => confirmEnd(table)),
  ];
}

export function openMenu(table) {
  openDialog(
    gettext("More"),
    !table.view.finished && gameActions(table),
    link(gettext("Open the scoreboard for a big screen"), table.view.screen_url),
    link(gettext("Read the rules"), table.urls.rules),
  );
}
