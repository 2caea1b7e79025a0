// The server takes a request as proof that a player is looking, so a hidden page keeps quiet.

export async function untilVisible() {
  while (document.hidden) await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
}

/** Calls `start(signal)` each time that the page comes into view. That signal aborts when it is hidden. */
export function whileVisible(signal, start) {
  let spell;
  function follow() {
    spell?.abort();
    spell = new AbortController();
    if (!document.hidden && !signal.aborted) start(spell.signal);
  }
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", follow);
  follow();
}
