// What the referee needs now and then: changes to the seats, the way of entering choices, ending.

import { html } from "../parts/dom.js";
import { button, closing, hint, openDialog, printedCardForm } from "./controls.js";
import { showKeys } from "./keys.js";
import { addLatecomer, correctScore, letLeave, rename } from "./seats.js";

const link = (label, href) => html("a.key", { href, target: "_blank", rel: "noopener" }, label);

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
    button(gettext("Correct a score"), () => correctScore(table), { disabled: !betweenRounds }),
    !betweenRounds && hint(gettext("Those three wait until the round is over.")),
    ["choose", "judge"].includes(view.phase) && button(swap, () => openDialog(swap, printedCardForm((card) => table.send("skip", { card })))),
    button(mode, closing(() => table.change({ pass_device: !view.pass_device }))),
    button(gettext("End the game now"), () => confirmEnd(table)),
  ];
}

export function openMenu(table) {
  openDialog(
    gettext("More"),
    !table.view.finished && gameActions(table),
    button(gettext("Change a name"), () => rename(table)),
    link(gettext("Open the scoreboard for a big screen"), table.view.screen_url),
    link(gettext("Read the ledger"), `${table.urls.ledger}#latest`),
    table.urls.evening && link(gettext("Results of the evening"), table.urls.evening),
    link(gettext("Read the rules"), table.urls.rules),
    button(gettext("Keyboard shortcuts"), showKeys),
  );
}
