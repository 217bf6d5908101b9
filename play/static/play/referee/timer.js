// The sand glass. It keeps its deadline in the notes, so that a reload does not reset it.

import { html } from "../parts/dom.js";
import { button } from "./controls.js";

const TICK_MS = 200;

function millisecondsLeft({ notes, view }) {
  return notes.deadline ? Math.max(0, notes.deadline - Date.now()) : (notes.pausedAt ?? view.seconds * 1000);
}

export function timer(table) {
  const running = Boolean(table.notes.deadline);
  const paused = Boolean(table.notes.pausedAt);
  const clock = html("b.clock", { role: "timer" });
  const bar = html("span.sand", { "aria-hidden": "true" });
  const start = (milliseconds) => table.note({ deadline: Date.now() + milliseconds, pausedAt: null });
  const toggle = () => {
    const left = millisecondsLeft(table);
    return running ? table.note({ deadline: null, pausedAt: left }) : start(left);
  };
  const label = running ? gettext("Pause") : paused ? gettext("Carry on") : gettext("Start the timer");
  const switcher = button(label, toggle, { "data-key": "timer" });
  const again = (running || paused) && button(gettext("Restart"), () => start(table.view.seconds * 1000), { class: "quiet" });
  const element = html("div.timer", {}, clock, again, switcher, bar);

  function tick() {
    const left = millisecondsLeft(table);
    const seconds = Math.ceil(left / 1000);
    bar.style.setProperty("--left", left / (table.view.seconds * 1000));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (!left) {
      clock.textContent = gettext("Time is up");
      clock.setAttribute("role", "alert");
      element.classList.add("up");
      switcher.hidden = true;
    } else if (running) {
      setTimeout(() => element.isConnected && tick(), TICK_MS);
    }
  }

  tick();
  return element;
}
