import { games } from "../games/index.js";
import { h } from "../lib/dom.js";

export async function home() {
  return h(".stack",
    await Promise.all(games.map((game) => game.homeCard())),
    h("p.faint.center", "Building a client? ", h("a", { href: "/graphql" }, "Explore the API")),
  );
}
