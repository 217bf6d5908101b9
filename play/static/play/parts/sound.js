// The timer's ticks and its bell, made with WebAudio. Each device remembers whether it is muted.

const LAST_SECONDS = 5;
const BELL_HERTZ = [880, 660, 440];
let context = null;

// Browsers only let a page make sound after a tap or a key.
function wake() {
  context ??= new AudioContext();
  context.resume();
}
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake);

export const isMuted = () => localStorage.getItem("timer-muted") === "true";
export const setMuted = (muted) => localStorage.setItem("timer-muted", muted);

function tone(hertz, delay, length, volume) {
  const start = context.currentTime + delay;
  const oscillator = new OscillatorNode(context, { type: "triangle", frequency: hertz });
  const envelope = new GainNode(context);
  envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

/** For a timer's `onSecond`. */
export function soundSecond(left) {
  if (!context || isMuted() || left > LAST_SECONDS) return;
  if (left) tone(1200, 0, 0.08, 0.25);
  else BELL_HERTZ.forEach((hertz, index) => tone(hertz, index * 0.22, 0.7, 0.6));
}
