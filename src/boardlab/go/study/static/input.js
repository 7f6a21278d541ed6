// Keys and taps, as every page takes them.

const DOUBLE_TAP_MS = 500, DOUBLE_TAP_PX = 40;
const root = document.documentElement;
let lastClick = null, hasNewScreen = false;

export const isTouch = () => ["touch", "pen"].includes(root.dataset.input);

/** Whatever has the focus, but a field that takes typing. `handle` says whether it used the key. */
export function onKey(handle, signal) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input:not([type=file])");
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (handle(event.key, event.target)) event.preventDefault();
  }, { signal });
}

export const newScreen = () => (hasNewScreen = true);

addEventListener("keydown", () => (root.dataset.input = "keys"), true);
addEventListener("pointerdown", ({ pointerType }) => (root.dataset.input = pointerType), true);

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

// The second half of a double tap was meant for the screen that the first half left.
addEventListener("click", (event) => {
  if (!event.detail) return;
  const isSecond = lastClick && event.timeStamp - lastClick.timeStamp < DOUBLE_TAP_MS
    && distance(event, lastClick) < DOUBLE_TAP_PX;
  if ((isSecond || event.detail > 1) && hasNewScreen) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else [lastClick, hasNewScreen] = [event, false];
}, true);
