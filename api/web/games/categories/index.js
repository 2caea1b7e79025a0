import { h } from "../../lib/dom.js";
import { card } from "../../lib/parts.js";
import { listGames } from "./catalog.js";
import { heist } from "./heist/room.js";
import { game } from "./game-page.js";

export const screens = { game, heist };

export const leaderboards = async () => Object.fromEntries((await listGames()).map((info) => [info.title, info.game]));

export async function homeCard() {
  return card("Category games",
    h("p.faint", "Say what words have in common, and a judge decides. Free to play."),
    h("ul.game-list", (await listGames()).map((info) =>
      h("li", h("a.button", { href: `#/game/${info.game}` },
        h("span.game-list-title", info.title, " ", h("small", info.pace)), " ",
        h("small", info.summary))))));
}
