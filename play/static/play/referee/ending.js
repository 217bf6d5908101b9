// The game is over: who won and why, and the way to the next one.

import { html } from "../parts/dom.js";
import { winnerBanner } from "../parts/scoreboard.js";
import { centredStep, nextBar, otherWays } from "./controls.js";
import { lastRound } from "./summary.js";

export function gameOver(table) {
  const { urls, view } = table;
  const link = (label, href) => href && html("a.key.quiet", { href }, label);
  const again = html("button.key.primary", { form: "rematch", "aria-keyshortcuts": "Enter" }, gettext("Play again"));
  const ways = otherWays(link(gettext("Change the set-up first"), urls.rematch), link(gettext("Results of the evening"), urls.evening));
  return [centredStep(winnerBanner(view), urls.rematch && nextBar(again), ways), lastRound(table)];
}
