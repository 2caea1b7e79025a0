// Getting into a room: giving a name, waiting for a game to end, or being turned away.

import { Refused, mutate, pause } from "./api.js";
import { h } from "./dom.js";
import { action, field, form } from "./parts.js";
import { translating } from "./room-words.js";
import { show } from "./router.js";
import { adopt, session } from "./session.js";

const KNOCK_MS = 5_000; // a player may try 20 times a minute
const LIMITED_MS = 60_000;

export const nameField = (words) =>
  field(words.name, "username", { required: false, autocomplete: "nickname", autocapitalize: "words", dir: "auto" });

/** A newcomer who gives no name has one made up. */
export async function becomeGuest(username, words) {
  if (session.viewer) return;
  const signingIn = mutate("signInAsGuest", "SignInAsGuestInput", { username: username?.trim() || null }, "token");
  await adopt((await translating(words, signingIn)).token);
}

/** What a player sees in place of a room. It always leads back to the game's own page. */
export const outside = (game, words, heading, ...content) =>
  h(".stack", { lang: words.lang },
    h("h1", { tabindex: -1 }, heading), content, h("a.button", { href: `#/${game.path}` }, game.title));

/** Gives the screen `inside(room)` once `join()` has given a room, and another until then. */
export async function door(signal, game, words, join, inside) {
  const page = (...content) => outside(game, words, ...content);
  if (!session.viewer) {
    const enter = ({ username }) => becomeGuest(username, words).then(show);
    return page(words.whatName, h(".card", form(nameField(words), words.join, enter)));
  }
  const { room, code } = await knock(join);
  if (room) return inside(room);
  if (code === "NOT_FOUND") return page(words.NOT_FOUND);
  if (code === "NOT_ALLOWED") return page(words.barred);
  if (code !== "GAME_IN_PROGRESS") return page(words[code] ?? words.failed, action(words.tryNow, show, ".primary"));
  keepKnocking(signal, join);
  return page(words.GAME_IN_PROGRESS, h("p", words.waiting), action(words.tryNow, show));
}

const knock = (join) =>
  join().then((room) => ({ room }), (error) => (error instanceof Refused ? error : Promise.reject(error)));

async function keepKnocking(signal, join) {
  let code = "GAME_IN_PROGRESS";
  while (code === "GAME_IN_PROGRESS" || code === "RATE_LIMITED") {
    await pause(code === "RATE_LIMITED" ? LIMITED_MS : KNOCK_MS);
    if (signal.aborted) return;
    if (!document.hidden) ({ code } = await knock(join));
  }
  if (!signal.aborted) show();
}
