// A redraw between a press and its release would swallow the tap, and other devices cause redraws at any time.

const LONGEST_TAP_MS = 800;
// A touch's click comes a little after its release.
const CLICK_DELAY_MS = 40;
let lifted = Promise.resolve();

addEventListener("pointerdown", () => {
  lifted = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve, CLICK_DELAY_MS), { once: true });
    setTimeout(resolve, LONGEST_TAP_MS);
  });
});

export const fingerLifted = () => lifted;
