// A Heist room, from its lobby through each game. Opening its address joins it.

import { mutate, query } from "../../../lib/api.js";
import { codeBox } from "../../../lib/code-box.js";
import { h } from "../../../lib/dom.js";
import { door } from "../../../lib/room-door.js";
import { roomWords } from "../../../lib/room-words.js";
import { RoomFrame, giveUpSeat } from "../../../lib/room.js";
import { JUDGE } from "../judge.js";
import { COMMON, PlayState } from "../play-state.js";
import { VERDICT } from "../verdicts.js";
import { betweenGames } from "./lobby.js";
import { match } from "./match.js";

export { rules } from "./lobby.js";
export const fields = `code closed myTeam playedFor words pool lastTurn phase winner scores { team points }
  seats { player { id username } team isHost isAway canMove }
  turns { number team announced claims { player { id } word stands ruling { ${VERDICT} } } }`;
export const typesCategories = true;
export const hasLobby = true;
export const roomAddress = ({ code }) => `heist/${code}`;

const WATCH = `subscription($id: ID!) { heist(playId: $id, untilClosed: true) { ${COMMON} ${fields} } }`;
const BEFORE = `{ ${JUDGE} viewer { categoryPlay(game: HEIST) { id ... on HeistPlay { closed } } } }`;

const GAME = { title: "Heist", path: "game/HEIST", leave: (playId) => mutate("quitCategoryGame", "PlayInput", { playId }) };
const WORDS = { ...roomWords("en"), askLeaveGame: "Leave in the middle of a game? A team with nobody left loses." };

export const beside = () => h(".card", codeBox("Or join with a code or link"));

export async function heist(signal, code) {
  const { judge, viewer } = await query(BEFORE);
  async function join() {
    const { play } = await mutate("joinHeist", "JoinHeistInput", { code }, `play { ${COMMON} ${fields} }`);
    // A seat left behind would keep its room waiting.
    const earlier = viewer.categoryPlay;
    if (earlier && earlier.id !== play.id && !earlier.closed) await giveUpSeat(GAME, earlier.id);
    return play;
  }
  return door(signal, GAME, WORDS, join, (first) => inside(signal, first, judge));
}

function inside(signal, first, judge) {
  const frame = new RoomFrame(signal, GAME, WORDS, first);
  const state = new PlayState(first, fields, judge, frame.signal, { isLive: true });
  const clock = state.clock();
  const remove = (playerId) => mutate("removeHeistPlayer", "RemoveHeistPlayerInput", { playId: first.id, playerId });

  state.watch((play) => {
    const seat = frame.update(play);
    if (!seat) return;
    const isPlaying = play.status === "PLAYING";
    const build = (ending) => (isPlaying ? match : betweenGames)({ frame, state, play, seat, clock, remove }, ending);
    frame.scene([play.status, play.words, !isPlaying && seat.isHost], build).draw(play, seat);
  });
  frame.follow(WATCH, (data) => state.receive(data.heist));
  return frame.element;
}
