// A room, from its lobby through each level to the result. Opening its address joins it.

import { mutate, query } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { invite } from "../../lib/invite.js";
import { action, card } from "../../lib/parts.js";
import { door } from "../../lib/room-door.js";
import { translating } from "../../lib/room-words.js";
import { RoomFrame, giveUpSeat } from "../../lib/room.js";
import { seatList } from "../../lib/seats.js";
import { levels } from "./levels.js";
import { SCORING, scoring } from "./scoring.js";
import { preferredLanguage, wordsIn } from "./translations.js";
import { drawTree } from "./tree.js";

const ROOM = `id code version status closed language level lastLevel levelWords levelEndsAt judging myWord
  seats { player { id username isBot } isHost isAway hasAnswered matched score }
  levels { number levelWords judgeFailed }
  tree { level match points words { text player { id username } } }`;
const WATCH = `subscription($id: ID!) { syncRoom(roomId: $id, untilClosed: true) { ${ROOM} } }`;

const GAME = { title: "Sync Think", path: "sync", leave: (roomId) => mutate("leaveSyncRoom", "SyncRoomInput", { roomId }) };

/** A seat left behind would keep its room waiting. */
export const leaveRoom = (room) => room && giveUpSeat(GAME, room.id);

export async function room(signal, code) {
  const { syncRules, viewer } = await query(`{ syncRules { maxLength ${SCORING} } viewer { syncRoom { id } } }`);
  async function join() {
    const { room: joined } = await mutate("joinSyncRoom", "JoinSyncRoomInput", { code }, `room { ${ROOM} }`);
    if (viewer.syncRoom?.id !== joined.id) await leaveRoom(viewer.syncRoom);
    return joined;
  }
  return door(signal, GAME, wordsIn(preferredLanguage()), join, (first) => inside(signal, first, syncRules));
}

function inside(signal, first, rules) {
  const words = wordsIn(first.language);
  const act = (name, input = {}, type = "SyncRoomInput") =>
    translating(words, mutate(name, type, { roomId: first.id, ...input }));
  const [people, count, journey, fault] = [h("section.card.stack.tight"), h("h2"), h("div"), h("p.fault", { role: "alert" })];
  const frame = new RoomFrame(signal, GAME, words, first, (step) => [step, people, journey, scoring(rules, words)]);
  const seats = seatList(frame, (playerId) => act("removeSyncPlayer", { playerId }, "RemoveSyncPlayerInput"));
  fill(people, count, seats);

  function draw(now) {
    const seat = frame.update(now);
    if (!seat) return;
    const hasBot = now.seats.some(({ player }) => player.isBot);
    const props = { room: now, seat, hasBot, words, act, fault, maxLength: rules.maxLength };
    if (now.status === "PLAYING") frame.scene(now.status, (ending) => levels({ ...props, signal: ending })).draw(now, seat);
    else frame.scene([now.status, seat.isHost, seat.score, hasBot], () => betweenGames(props));
    fill(count, `${words.players} · ${now.seats.length}`);
    seats.draw(now.status === "FINISHED" ? finalScores(now) : now.seats, (each) => progress(now, each, words));
    fill(journey, now.tree.length > 0 && card(words.journey, drawTree(now, words))).hidden = !now.tree.length;
  }

  draw(first);
  frame.follow(WATCH, (data) => draw(data.syncRoom), (last) => isMissingSecondLevel(last, frame.selfId) && words.dropped);
  return frame.element;
}

function betweenGames({ room, seat, hasBot, words, act, fault }) {
  const isLobby = room.status === "LOBBY";
  const controls = seat.isHost
    ? h(".row",
        action(isLobby ? words.start : words.again, () => act("startSyncRoom"), ".primary.grow"),
        action(hasBot ? words.removeBot : words.addBot, () => act(hasBot ? "removeSyncBot" : "addSyncBot"), ".grow"))
    : h("p.center.faint", words.waitForHost);
  const [title, line] = isLobby
    ? ["Sync Think", h("p", words.pitch)]
    : [seat.matched ? words.inSync : words.over, seat.matched && h("p.number", `+${seat.score}`)];
  const hero = h("section.hero.stack.tight.center", h("h1", { tabindex: -1 }, title), line);
  return { parts: [hero, fault, invite("room", room.code, words), controls] };
}

function progress({ status }, seat, words) {
  if (seat.matched || status === "FINISHED") return h("span.number", seat.score);
  if (seat.hasAnswered) return h("small.good.number", `✓ ${words.ready}`);
  return status === "PLAYING" && !seat.isAway && h("small.number", words.thinking);
}

/** Someone who has matched and gone home still belongs in them. */
function finalScores({ seats, tree }) {
  const gone = tree
    .flatMap(({ match, points, words }) => (match ? words.map(({ player }) => ({ player, score: points })) : []))
    .filter(({ player }) => !seats.some((seat) => seat.player.id === player.id));
  return [...seats, ...gone].sort((a, b) => b.score - a.score);
}

function isMissingSecondLevel({ status, level, myWord, tree }, playerId) {
  const given = tree.filter(({ words }) => words.some(({ player }) => player.id === playerId));
  return status === "PLAYING" && level > 0 && !myWord && !given.some((node) => node.match || node.level === level - 1);
}
