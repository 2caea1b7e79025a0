import { games } from "../games/index.js";
import { codeBox } from "../lib/code-box.js";
import { h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { runningGames } from "./running.js";

export async function home(signal) {
  const [running, ...cards] = await Promise.all([runningGames(signal), ...games.map((game) => game.homeCard())]);
  return h(".stack",
    session.viewer?.player.isGuest !== false && h("p.center", "Have an account? ", h("a", { href: "#/account" }, "Sign in")),
    running,
    cards[0],
    h("details.card", h("summary", "I have a code or a link"), codeBox()),
    cards.slice(1),
    h("p.faint.center", "Building a client? ", h("a", { href: "/graphql" }, "Explore the API")),
  );
}
