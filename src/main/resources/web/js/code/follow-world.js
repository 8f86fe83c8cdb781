// Keeps the Code view up to date while it is on screen. Game text is a sign that her own command
// may have changed something, and a slower timer finds what others have changed.

const SHORTEST_DELAY_MS = 300;
const INTERVAL_MS = 3000;

export function followWorld(connection, refresh) {
  let isUnderWay = false;
  let delay = SHORTEST_DELAY_MS;

  async function run() {
    const start = performance.now();
    // A failure is left for the next refresh to mend, or for her next action to report.
    await refresh().catch(() => {});
    // A refresh that is costly, as in a large world, is made less often.
    delay = Math.min(Math.max(SHORTEST_DELAY_MS, 5 * (performance.now() - start)), INTERVAL_MS);
    isUnderWay = false;
  }

  // One at a time, so that neither a busy room nor a slow world piles requests up.
  function refreshSoon() {
    const isShown = document.body.dataset.view === "code" && !document.hidden;
    if (isShown && connection.isLoggedIn && !isUnderWay) {
      isUnderWay = true;
      setTimeout(run, delay);
    }
  }

  connection.on("text", refreshSoon);
  setInterval(refreshSoon, INTERVAL_MS);
}
