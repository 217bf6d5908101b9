// Follows an export, and loads the page again when it has finished.

const PAUSE_MS = 700;
const panel = document.querySelector("[data-progress]");

async function ask() {
  try {
    const response = await fetch(panel.dataset.progress, { redirect: "manual" });
    if (response.status >= 500) return null;
    // Logged out, or the export is gone: the page itself says which.
    return response.ok ? await response.json() : { finished: true };
  } catch {
    // The server may be restarting; the export outlives that.
    return null;
  }
}

async function follow() {
  const progress = await ask();
  if (progress?.finished) {
    location.reload();
    return;
  }
  if (progress) {
    const status = panel.querySelector("#export-status");
    if (status.textContent !== progress.label) status.textContent = progress.label;
    panel.querySelector("progress").value = progress.percent;
    panel.querySelector("[data-waited-long]").hidden = !progress.waited_long;
  }
  setTimeout(follow, PAUSE_MS);
}

setTimeout(follow, PAUSE_MS);
