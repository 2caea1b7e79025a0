// Time that runs out.

import { h } from "./dom.js";
import { serverNow } from "./session.js";

const TICK_MS = 100;
const LOW_SECONDS = 10;

/** Calls `show(ms, isStill)` as time passes, and `onZero` once each time that it runs out. */
export function timer(signal, show, onZero) {
  let [left, since] = [0, null];
  const remaining = () => Math.max(0, since ? left - (Date.now() - since) : left);
  const ticking = setInterval(() => {
    if (!since) return;
    const ms = remaining();
    show(ms, false);
    if (ms > 0) return;
    [left, since] = [0, null];
    onZero();
  }, TICK_MS);
  if (signal.aborted) clearInterval(ticking);
  signal.addEventListener("abort", () => clearInterval(ticking));

  function set(ms, isStill = false) {
    [left, since] = [Math.max(0, ms), isStill ? null : Date.now()];
    show(left, isStill);
  }
  return { set };
}

/** Its `show` suits a timer. */
export function clockFace() {
  const element = h("span.clock.number", { role: "timer" });
  element.show = (ms, isStill) => {
    const seconds = Math.floor(ms / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    element.textContent = hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
    element.classList.toggle("low", seconds < LOW_SECONDS);
    element.classList.toggle("still", isStill);
  };
  return element;
}

/** Counts down to a time on the server's clock. Its `until(endsAt)` follows a deadline that has moved. */
export function countdown(endsAt, signal, onZero = () => {}) {
  const face = clockFace();
  const { set } = timer(signal, face.show, onZero);
  face.until = (time) => set(new Date(time) - serverNow());
  face.until(endsAt);
  return face;
}
