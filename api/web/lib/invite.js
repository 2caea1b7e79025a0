// Getting other people in: a code to read out, a link to send, and a result to show off.

import { h } from "./dom.js";
import { action, toast } from "./parts.js";

const ENGLISH = { code: "Send the link, or read out the code", link: "Invitation link", copy: "Copy", copied: "Copied." };

/** The link is to `screen/code`. */
export function invite(screen, code, words = ENGLISH, origin = location.origin) {
  const link = h("input", { readonly: true, value: `${origin}/#/${screen}/${code}`, "aria-label": words.link });
  return h(".card.stack.tight",
    h("p.center", words.code),
    h("p.code.center", code),
    h(".row.nowrap", link, action(words.copy, () => copy(link, words.copied))));
}

export function shareBox(text, label) {
  const box = h("textarea", { readonly: true, rows: text.split("\n").length, "aria-label": label }, text);
  const copyIt = () => copy(box, ENGLISH.copied);
  const share = () => navigator.share({ text }).catch((error) => error.name === "AbortError" || copyIt());
  return [box, navigator.share ? action("Share", share, ".primary") : action(ENGLISH.copy, copyIt, ".primary")];
}

async function copy(control, done) {
  control.select();
  // Plain HTTP has no clipboard, and there the selected text is the best that can be offered.
  await navigator.clipboard?.writeText(control.value).then(() => toast(done), () => {});
}
