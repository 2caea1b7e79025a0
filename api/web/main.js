import { games } from "./games/index.js";
import { fill, h } from "./lib/dom.js";
import { route } from "./lib/router.js";
import { session } from "./lib/session.js";
import { account, signedOut } from "./screens/account.js";
import { home } from "./screens/home.js";
import { myData } from "./screens/my-data.js";
import { me } from "./screens/profile.js";
import { ranks } from "./screens/leaderboards.js";

const screens = Object.assign(Object.create(null), { "": home, account, me, "my-data": myData, ranks }, ...games.map((game) => game.screens));

session.addEventListener("change", () => {
  const purse = document.getElementById("purse");
  purse.hidden = !session.viewer;
  fill(purse, session.viewer?.wallet.toLocaleString(), h("span.unseen", " coins"));
});

route((name) => (session.wasRevoked && name !== "account" ? signedOut : screens[name]));
