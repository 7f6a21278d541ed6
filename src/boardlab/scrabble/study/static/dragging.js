// Dragging a tile with a mouse, a finger or a pen. A press that stays where it is remains a click.

const LEAST_PX = 6;

/**
 * Lets the player drag the tiles in `area` that match `selector`.
 * @param {HTMLElement} area
 * @param {string} selector
 * @param {(tile: HTMLElement, target: Element | null) => void} drop It is given the tile, and the
 *   element that it was let go over.
 */
export function allowDragging(area, selector, drop) {
  area.addEventListener("pointerdown", (press) => {
    /** @type {HTMLElement} */
    const tile = /** @type {Element} */ (press.target).closest(selector);
    if (tile && press.isPrimary && press.button === 0) follow(tile, press, drop);
  });
  // Otherwise a quick drag counts as a fling, and the browser spends the next tap on stopping it.
  /** @param {TouchEvent} event */
  const claim = (event) => {
    if (/** @type {Element} */ (event.target).closest(selector)) event.preventDefault();
  };
  area.addEventListener("touchmove", claim, { passive: false });
}

/**
 * @param {HTMLElement} tile
 * @param {PointerEvent} press
 * @param {(tile: HTMLElement, target: Element | null) => void} drop
 */
function follow(tile, press, drop) {
  const ghost = /** @type {HTMLElement} */ (tile.cloneNode(true));
  const listening = new AbortController();
  const { signal } = listening;
  ghost.classList.add("carried");

  /** @param {PointerEvent} event */
  const move = ({ clientX, clientY }) => {
    const distance = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    if (!ghost.isConnected && distance < LEAST_PX) return;
    if (!ghost.isConnected) document.body.append(ghost);
    tile.classList.add("lifted");
    ghost.style.translate = `${clientX}px ${clientY}px`;
  };

  /** @param {PointerEvent} event */
  const end = ({ type, clientX, clientY }) => {
    listening.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    tile.classList.remove("lifted");
    if (type === "pointercancel") return;
    ignoreTheClick();
    drop(tile, document.elementFromPoint(clientX, clientY));
  };

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/** A mouse that is let go sends a click at once, even after a drag. */
function ignoreTheClick() {
  /** @param {Event} event */
  const ignore = (event) => event.stopPropagation();
  const options = { capture: true, once: true };
  addEventListener("click", ignore, options);
  const stop = () => removeEventListener("click", ignore, options);
  addEventListener("pointerdown", stop, options);
  setTimeout(stop);
}
