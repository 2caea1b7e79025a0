// A Heist room, from its lobby through each game. Opening its address joins it.

import { mutate, query } from "../../../lib/api.js";
import { fill, h } from "../../../lib/dom.js";
import { codeForm } from "../../../lib/invite.js";
import { subscribe } from "../../../lib/live.js";
import { action } from "../../../lib/parts.js";
import { go, show } from "../../../lib/router.js";
import { ensurePlayer } from "../../../lib/session.js";
import { JUDGE } from "../judge.js";
import { COMMON, PlayState } from "../play-state.js";
import { VERDICT } from "../verdicts.js";
import { betweenGames } from "./lobby.js";
import { match } from "./match.js";

export { rules } from "./lobby.js";
export const fields = `code closed myTeam words pool lastTurn phase winner scores { team points }
  seats { player { id username } team isHost canMove }
  turns { number team announced claims { word stands ruling { ${VERDICT} } } }`;
export const typesCategories = true;
export const hasLobby = true;
export const roomAddress = ({ code }) => `heist/${code}`;

const WATCH = `subscription($id: ID!) { heist(playId: $id, untilClosed: true) { ${COMMON} ${fields} } }`;
const BEFORE = `{ ${JUDGE} viewer { categoryPlay(game: HEIST) { id ... on HeistPlay { closed } } } }`;

export const beside = () => h(".card", codeForm("heist", "Or join with a code", "Join"));

const giveUpSeat = ({ id }) => mutate("quitCategoryGame", "PlayInput", { playId: id }).catch(() => {});

export async function heist(signal, code) {
  const { player: self } = await ensurePlayer();
  const { judge, viewer: { categoryPlay: earlier } } = await query(BEFORE);
  const { play: first } = await mutate("joinHeist", "JoinHeistInput", { code }, `play { ${COMMON} ${fields} }`);
  // A seat left behind would keep its room waiting.
  if (earlier && earlier.id !== first.id && !earlier.closed) await giveUpSeat(earlier);

  const seated = new AbortController();
  const state = new PlayState(first, fields, judge, seated.signal, { isLive: true });
  const step = h(".stack");
  const screen = h(".stack", step, action("Leave the room", leave, ".plain.way-out"));
  const playing = match(state);
  let shown = { key: null, ending: new AbortController() };
  let isLeaving = false;
  if (signal.aborted) seated.abort();
  signal.addEventListener("abort", () => seated.abort());
  seated.signal.addEventListener("abort", () => shown.ending.abort());

  async function leave() {
    if (state.play.status === "PLAYING" && !confirm("Leave in the middle of a game? A team with nobody left loses.")) return;
    isLeaving = true;
    await giveUpSeat(first);
    go("game/HEIST", { replace: true });
  }

  function stop(reason, ...more) {
    seated.abort();
    if (!isLeaving) fill(screen, h("h1", reason), more, h("a.button", { href: "#/game/HEIST" }, "Heist"));
  }

  state.watch((play) => {
    if (play.closed) return stop("This room has closed.");
    const seat = play.seats.find(({ player }) => player.id === self.id);
    if (!seat) return;
    const key = [play.status, play.status !== "PLAYING" && seat.isHost].join();
    if (key !== shown.key) {
      shown.ending.abort();
      const ending = new AbortController();
      shown = { key, ending, ...(play.status === "PLAYING" ? playing : betweenGames(state, seat, ending.signal)) };
      fill(step, shown.parts).querySelector("h1").focus();
    }
    shown.draw(play, seat);
  });
  subscribe(WATCH, { id: first.id }, signal, (data) => state.receive(data.heist),
    () => stop("You are no longer in this room.", action("Join again", show, ".primary")));
  return screen;
}
