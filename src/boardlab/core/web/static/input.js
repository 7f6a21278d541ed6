// Keys and taps, as every page takes them.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;
const root = document.documentElement;
/** @type {MouseEvent | null} */
let lastClick = null;
let hasNewScreen = false;

export const isTouch = () => ["touch", "pen"].includes(root.dataset.input);

/**
 * Whatever has the focus, but a dialog or a field that takes typing. `handle` says whether it used
 * the key.
 * @param {(key: string, target: Element, event: KeyboardEvent) => boolean} handle
 * @param {AbortSignal} signal
 */
export function onKey(handle, signal) {
  addEventListener(
    "keydown",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      const isTyping = target.matches("input:not([type=file]), textarea, dialog, dialog *");
      if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
      if (handle(event.key, target, event)) event.preventDefault();
    },
    { signal },
  );
}

export const newScreen = () => (hasNewScreen = true);

addEventListener("keydown", () => (root.dataset.input = "keys"), true);
addEventListener("pointerdown", ({ pointerType }) => (root.dataset.input = pointerType), true);

/**
 * @param {MouseEvent} a
 * @param {MouseEvent} b
 */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

// The second half of a double tap was meant for the screen that the first half left.
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const isSecond =
      lastClick &&
      event.timeStamp - lastClick.timeStamp < DOUBLE_TAP_MS &&
      distance(event, lastClick) < DOUBLE_TAP_PX;
    if ((isSecond || event.detail > 1) && hasNewScreen) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastClick = event;
      hasNewScreen = false;
    }
  },
  true,
);
