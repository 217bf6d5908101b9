// The table's vote, on a card that has no answer or on a disputed one. The referee still gives the verdict.

import { fill, html } from "../parts/dom.js";
import { nameTag } from "../parts/marks.js";
import { waitingFor } from "../parts/scoreboard.js";
import { button, hint, picker, yesAndNo } from "./controls.js";

export function voteButton(table) {
  const { voting, ballots } = table.view;
  if (voting && !ballots.length) return null;
  const label = voting ? gettext("Vote again") : gettext("Disputed? Let the table vote");
  return button(label, () => table.send("call_vote"), { class: "quiet", "aria-keyshortcuts": "V" });
}

function outcome(view) {
  if (view.awaited_voters.length) return hint(waitingFor(view, view.awaited_voters));
  const yes = view.ballots.filter((ballot) => ballot.accepts).length;
  const no = view.ballots.length - yes;
  const decided = yes > no ? gettext("The table accepts it: %(yes)s for, %(no)s against.") : gettext("The table rejects it: %(yes)s for, %(no)s against.");
  const sentence = yes === no ? gettext("The vote is tied, so you decide.") : fill(decided, { yes, no });
  return html("p.vote-result", { role: "status", class: yes !== no && (yes > no ? "gain" : "loss") }, sentence);
}

function ballotRow(table, seat) {
  const { view } = table;
  const choices = picker({
    key: `vote-${seat}`,
    label: fill(gettext("Vote from %(name)s"), view.seats[seat]),
    tiles: yesAndNo(gettext("Accept"), gettext("Reject")),
    chosen: view.ballots.find((ballot) => ballot.seat === seat)?.accepts,
    choose: (accepts) => table.send("vote", { seat, accepts }),
  });
  return html("li.entry.ballot", { "data-voter": seat }, nameTag(view, seat), choices);
}

export function votePanel(table) {
  const { view } = table;
  if (!view.voting) return null;
  const rows = view.seats.map((seat, number) => !seat.left && ballotRow(table, number));
  return html("div.vote", {}, html("h3", {}, gettext("The table’s vote")), html("ul.entries", {}, rows), outcome(view));
}
