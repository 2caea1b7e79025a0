import { games } from "./games/index.js";
import { fill, h } from "./lib/dom.js";
import { route } from "./lib/router.js";
import { session } from "./lib/session.js";
import { account } from "./screens/account.js";
import { home } from "./screens/home.js";
import { me } from "./screens/profile.js";
import { ranks } from "./screens/leaderboards.js";

session.addEventListener("change", () => {
  const purse = document.getElementById("purse");
  purse.hidden = !session.viewer;
  fill(purse, session.viewer?.wallet.toLocaleString(), h("span.unseen", " coins"));
});

route(Object.assign({ "": home, account, me, ranks }, ...games.map((game) => game.screens)));
