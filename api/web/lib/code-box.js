// One box for any game's code, or for a pasted link.

import { Refused, query } from "./api.js";
import { field, form } from "./parts.js";
import { go } from "./router.js";

const SCREENS = { THINKLINK: "join", PACK: "pack", PARTY: "party", SYNC_THINK: "room", HEIST: "heist" };
const IN_A_LINK = new RegExp(`#/(?:${Object.values(SCREENS).join("|")})/(\\w+)`);

/** The path that a code or a link leads to, or null. */
export async function pathOfCode(text) {
  const code = (text.match(IN_A_LINK)?.[1] ?? text).replace(/[^a-z0-9]/gi, "").toUpperCase().slice(0, 32);
  const { gameOfCode } = await query("query($code: String!) { gameOfCode(code: $code) }", { code });
  return SCREENS[gameOfCode] ? `${SCREENS[gameOfCode]}/${code}` : null;
}

export const codeBox = (label = "Code or link", button = "Join", unknown = "No open game has that code.") =>
  form(field(label, "code", { autocomplete: "off", spellcheck: "false" }), button, async ({ code }) => {
    const path = await pathOfCode(code);
    if (!path) throw new Refused({ code: "NOT_FOUND", message: unknown });
    go(path);
  });
