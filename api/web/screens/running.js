// The games that go on without the player while they are on the home page.

import { listGames } from "../games/categories/catalog.js";
import { pathOf } from "../games/party/parts.js";
import { query } from "../lib/api.js";
import { countdown } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { card } from "../lib/parts.js";
import { serverNow, session } from "../lib/session.js";

const RUNNING = "{ viewer { syncRoom { code status } party { id code phase isHost } runningPlays { game remainingMs } } }";

export async function runningGames(signal) {
  if (!session.viewer) return null;
  const { syncRoom, party, runningPlays = [] } = (await query(RUNNING)).viewer ?? {};
  const catalog = runningPlays.length ? await listGames() : [];
  const race = session.viewer.activeRound?.challenge;

  function row(title, path, endsAt) {
    const item = h("li",
      h("strong.grow", title),
      endsAt && countdown(endsAt, signal, () => item.querySelector(".clock").replaceWith("Time’s up")),
      h("a.button.primary", { href: `#/${path}`, "aria-label": `Go back to ${title}` }, "Go back"));
    return item;
  }
  const rows = [
    race && row("Your race", `challenge/${race.id}`, race.endsAt),
    syncRoom?.status === "PLAYING" && row("Sync Think", `room/${syncRoom.code}`),
    party && party.phase !== "FINISHED" && row("Your party", pathOf(party)),
    ...runningPlays.map(({ game, remainingMs }) => {
      const { title, kind } = catalog.find((each) => each.game === game);
      // A room's clock is only that of its turn.
      return row(title, `game/${game}`, !kind?.hasLobby && serverNow() + remainingMs);
    }),
  ].filter(Boolean);
  return rows.length > 0 && card("Still running", h("ul.list", rows));
}
