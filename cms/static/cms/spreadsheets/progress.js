// Follows the worker, and shows the next step when it has finished.

const MILLISECONDS_BETWEEN_LOOKS = 700;
const bar = document.getElementById("progress");

async function look() {
  try {
    const response = await fetch(bar.dataset.url);
    if (response.redirected || response.status === 404) return location.reload();
    const state = await response.json();
    if (!state.working) return location.reload();
    bar.value = state.percent ?? 0;
    document.getElementById("long-wait").hidden = !state.waited_long;
  } catch {
    // The server may be starting again; the next look finds out.
  }
  setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
}

look();
