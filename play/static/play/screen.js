// The scoreboard that anyone with the link can watch.

import { cardFront, categoryCard } from "./parts/card.js";
import { followSiteTheme, html } from "./parts/dom.js";
import { token } from "./parts/marks.js";
import { roundLabel, scoreboard, waitingFor, whoseTurn, winnerBanner } from "./parts/scoreboard.js";

const POLL_MS = 2000;
const root = document.getElementById("game");
const offline = document.getElementById("offline");
let shown = null;

function stage(view) {
  if (view.finished) return [html("section.step.centred", {}, winnerBanner(view))];
  const turn = html(
    "section.step.centred",
    {},
    token(view, view.active_seat),
    html("h2.headline", {}, whoseTurn(view)),
    view.awaited.length > 0 && html("p.hint", {}, waitingFor(view, view.awaited)),
  );
  if (!view.section) return [turn];
  return [view.card ? cardFront(view) : categoryCard(view), turn];
}

function show(view) {
  if (view.version === shown) return;
  shown = view.version;
  document.getElementById("round").textContent = roundLabel(view);
  document.getElementById("scores").replaceChildren(scoreboard(view));
  document.getElementById("stage").replaceChildren(...stage(view));
}

async function poll() {
  if (!document.hidden) {
    try {
      const response = await fetch(root.dataset.url, { signal: AbortSignal.timeout(5 * POLL_MS) });
      // The game is gone, and reloading shows the page that says so.
      if (response.status === 404) return location.reload();
      show(await response.json());
      offline.hidden = true;
    } catch {
      offline.hidden = false;
    }
  }
  setTimeout(poll, POLL_MS);
}

followSiteTheme();
show(JSON.parse(root.dataset.view));
setTimeout(poll, POLL_MS);
