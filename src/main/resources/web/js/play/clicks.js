// Clicks that run commands. The button under the pointer is often replaced by the first half of a
// double click, so the second half must do nothing.

const DOUBLE_TAP = { ms: 350, pixels: 30 };

let lastPointerType = "";
let lastTap = null;

// Not every browser says on the click itself that it came from a finger.
document.addEventListener("pointerdown", (event) => (lastPointerType = event.pointerType), true);

export function isTap(click) {
  return click.detail > 0 && lastPointerType === "touch";
}

/** A phone's browser may count every tap as a first click, so taps are compared here. */
export function isSecondClick(click) {
  if (!isTap(click)) {
    return click.detail > 1;
  }
  const previous = lastTap;
  lastTap = click;
  return previous !== null && areClose(previous, click);
}

function areClose(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}
