// Text that is still being typed when its turn ends belongs to that turn, and not to the next.

const PAUSE_MS = 1000;

/**
 * Gives a function to call when a line form's turn ends. The typist may finish: at Enter or a pause,
 * the whole text goes to `tooLate` in place of being sent. It resolves once the line is empty.
 */
export function lateTyping(form, tooLate) {
  const { input } = form;
  let [waiting, timeout] = [[], null];

  function takeText() {
    clearTimeout(timeout);
    if (input.value.trim()) tooLate(input.value.trim());
    input.value = "";
    for (const done of waiting.splice(0)) done();
  }

  function awaitPause() {
    clearTimeout(timeout);
    if (input.value) timeout = setTimeout(takeText, PAUSE_MS);
    else takeText();
  }

  input.addEventListener("input", () => waiting.length && awaitPause());
  form.addEventListener("submit", () => waiting.length && takeText(), { capture: true });
  return () => new Promise((done) => {
    waiting.push(done);
    awaitPause();
  });
}
