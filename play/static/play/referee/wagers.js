// Entering answers, guesses and bets: by the referee for all seats, or by each seat in secret.
//
// Each game describes what a seat chooses as an "entry":
//   {role, question, label, tiles, chosen, submit(choice, stake)}
// where `tiles` is empty for a seat that only stakes.

import { fill, html } from "../parts/dom.js";
import { nameTag, token } from "../parts/marks.js";
import { advance, centredStep, headline, hint, nextBar, picker, step } from "./controls.js";

export const wagerOf = (view, seat) => view.this_round?.wagers.find((wager) => wager.seat === seat);

/** The stake to offer: what was picked or placed in this round, or else the seat's last one. */
export function stakeOf(table, seat) {
  const { stakes, last_stake: last } = table.view.seats[seat];
  const wanted = table.notes.stakes?.[seat] ?? wagerOf(table.view, seat)?.stake ?? last;
  return Math.min(Math.max(wanted, stakes[0]), stakes.at(-1));
}

function stakePicker(view, seat, chosen, choose) {
  const { stakes, name } = view.seats[seat];
  if (!stakes.length) return null;
  const tiles = stakes.map((value) => ({ value, content: value, tone: view.game === "ego" ? "chip" : "cell" }));
  const label = fill(gettext("Stake for %(name)s"), { name });
  return html("div.stake", {}, html("small", {}, gettext("Stake")), picker({ key: `stake-${seat}`, label, tiles, chosen, choose }));
}

function row(table, seat, entry) {
  const { view } = table;
  // Both taps are noted at once, since the second may come before the server has answered the first.
  const restake = (stake) => {
    const choice = table.notes.choices?.[seat] ?? entry.chosen;
    table.note({ stakes: { ...table.notes.stakes, [seat]: stake } });
    if (choice !== undefined || wagerOf(view, seat)) entry.submit(choice, stake);
  };
  const choose = (choice) => {
    table.note({ choices: { ...table.notes.choices, [seat]: choice } });
    entry.submit(choice, stakeOf(table, seat));
  };
  return html(
    "li.entry",
    { "data-seat": seat, class: seat === view.active_seat && "active" },
    html("div.who", {}, nameTag(view, seat), entry.role && html("small", {}, entry.role)),
    html(
      "div.choices",
      {},
      entry.tiles.length > 0 && picker({ key: `choice-${seat}`, label: entry.label, tiles: entry.tiles, chosen: entry.chosen, choose }),
      stakePicker(view, seat, stakeOf(table, seat), restake),
    ),
  );
}

/** A row for every seat at the table, the active one first. */
export function entryRows(table, entryFor) {
  const { seats, active_seat: active } = table.view;
  const order = seats.map((_, offset) => (active + offset) % seats.length).filter((seat) => !seats[seat].left);
  return html("ul.entries", {}, order.map((seat) => row(table, seat, entryFor(seat))));
}

/** The hand-over screen for the next awaited seat, and then its private choice. */
export function secretStep(table, entryFor) {
  const { view, glance } = table;
  const [seat] = view.awaited;
  const { name } = view.seats[seat];
  if (glance.holder !== seat) {
    return centredStep(
      token(view, seat),
      headline(fill(gettext("Pass the device to %(name)s"), { name })),
      view.card && seat === view.active_seat && hint(gettext("Read the card aloud first.")),
      hint(gettext("Everyone else: look away.")),
      nextBar(advance(fill(gettext("%(name)s has it"), { name }), () => table.peek({ holder: seat }))),
    );
  }
  const entry = entryFor(seat);
  const stake = glance.stake ?? stakeOf(table, seat);
  const tiles = entry.tiles.map((tile) => ({ ...tile, label: null, content: tile.spelt ?? tile.content }));
  const choose = (choice) => table.peek({ choice });
  const undecided = tiles.length > 0 && glance.choice === undefined;
  return step(
    entry.question,
    html("div.secret-choice", {}, tiles.length > 0 && picker({ key: "choice", label: entry.label, tiles, chosen: glance.choice, choose })),
    stakePicker(view, seat, stake, (picked) => table.peek({ stake: picked })),
    nextBar(advance(gettext("Lock in and hide"), () => entry.submit(glance.choice, stake), { disabled: undecided })),
  );
}

export function allInStep(...actions) {
  return centredStep(
    html("span.token.done", { "aria-hidden": "true" }, "✓"),
    headline(gettext("Everyone has chosen")),
    hint(gettext("Hand the device back to the referee.")),
    actions,
  );
}
