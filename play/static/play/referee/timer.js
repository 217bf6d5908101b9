// The timer with the referee's buttons. It runs on the server, so every screen shows the same time.

import { html } from "../parts/dom.js";
import { isMuted, setMuted, soundSecond } from "../parts/sound.js";
import { millisecondsLeft, timerFace } from "../parts/timer.js";
import { button } from "./controls.js";

export function timer(table) {
  const { timer: state, answer_uncovered: uncovered } = table.view;
  const cue = (action) => () => table.send("cue", { action });
  const running = state.ends_at !== null;
  const started = running || state.left !== null;
  const label = running ? gettext("Pause") : started ? gettext("Carry on") : gettext("Start the timer");
  const isNext = !started && !uncovered;
  const switcher = button(label, cue(running ? "pause_timer" : "start_timer"), {
    class: isNext && "called-for",
    "data-key": "timer",
    "aria-keyshortcuts": isNext ? "T Enter" : "T",
    disabled: !millisecondsLeft(state),
  });
  const toggleSound = () => {
    setMuted(!isMuted());
    table.draw();
  };
  const controls = html(
    "div.timer-keys",
    {},
    button(isMuted() ? gettext("Unmute") : gettext("Mute"), toggleSound, { class: "quiet", "data-key": "sound" }),
    started && button(gettext("Restart"), cue("restart_timer"), { class: "quiet" }),
    switcher,
  );
  const onSecond = (left) => {
    soundSecond(left);
    switcher.disabled = !left;
  };
  return timerFace(state, { controls, onSecond });
}
