// The games that the server offers, and the kind of screen that each type of play gets.
//
// A kind has `fields` to fetch, `rules` to show first, and `play(state)`, which gives the screen's
// `parts` and their `draw(play)`. Its results are a line of `outcome(play)`, then `reveal(play)`.
// Anything `beside()` it is shown both before and after.

import { query } from "../../lib/api.js";
import * as KINDS from "./kinds.js";

export async function listGames() {
  const { categoryGames } = await query("{ categoryGames { game playType summary seconds daily } }");
  return categoryGames.map((info) => {
    const names = info.game.split("_").map((word) => word[0] + word.slice(1).toLowerCase());
    return { ...info, title: names.join(" "), pace: paceOf(info), kind: KINDS[info.playType] };
  });
}

function paceOf({ seconds, daily, playType }) {
  if (daily) return "daily";
  if (!seconds) return KINDS[playType]?.hasLobby ? "in turns" : "1 hour";
  return seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
}
