// A room, from its lobby through each level to the result. Opening its address joins it.

import { Refused, mutate, query } from "../../lib/api.js";
import { countdown } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { invite } from "../../lib/invite.js";
import { subscribe } from "../../lib/live.js";
import { action, card, lineForm, wordPair } from "../../lib/parts.js";
import { go, show } from "../../lib/router.js";
import { ensurePlayer } from "../../lib/session.js";
import { drawTree } from "./tree.js";
import { preferredLanguage, translating, wordsIn } from "./translations.js";

const ROOM = `id code version status closed language level lastLevel levelWords levelEndsAt judging myWord
  seats { player { id username isBot } isHost hasAnswered matched score }
  levels { number levelWords judgeFailed }
  tree { level match points words { text player { id username } } }`;
const WATCH = `subscription($id: ID!) { syncRoom(roomId: $id, untilClosed: true) { ${ROOM} } }`;

/** A seat left behind would keep its room waiting, above all for a host. */
export const leaveRoom = (room) =>
  room && mutate("leaveSyncRoom", "SyncRoomInput", { roomId: room.id }).catch(() => {});

function turnedAway(code) {
  const language = preferredLanguage();
  const words = wordsIn(language);
  return h(".stack", { lang: language },
    h("h1", words[code] ?? words.failed),
    code !== "NOT_FOUND" && action(words.join, show, ".primary"),
    h("a.button", { href: "#/sync" }, "Sync Think"));
}

export async function room(signal, code) {
  const { player: self } = await ensurePlayer();
  const { syncRules: { maxLength }, viewer } = await query("{ syncRules { maxLength } viewer { syncRoom { id } } }");
  let first;
  try {
    first = (await mutate("joinSyncRoom", "JoinSyncRoomInput", { code }, `room { ${ROOM} }`)).room;
  } catch (error) {
    return turnedAway(error.code);
  }
  if (viewer.syncRoom?.id !== first.id) await leaveRoom(viewer.syncRoom);
  const words = wordsIn(first.language);
  const act = (name, input = {}, type = "SyncRoomInput") =>
    translating(words, mutate(name, type, { roomId: first.id, ...input }));

  const [step, people, journey] = [h(".stack.tight"), h("div"), h("div")];
  const announcement = h("p.unseen", { role: "status" });
  const leave = action(words.leave, () => act("leaveSyncRoom").then(() => go("sync")));
  const screen = h(".stack", { lang: first.language }, step, people, journey, leave, announcement);
  let shown = { key: null, update: () => {}, ending: new AbortController() };
  signal.addEventListener("abort", () => shown.ending.abort());

  function draw(now) {
    if (now.closed) return stop(words.NOT_FOUND);
    const seat = now.seats.find(({ player }) => player.id === self.id);
    if (!seat) return;
    const hasBot = now.seats.some(({ player }) => player.isBot);
    // The step is rebuilt only when its kind changes, so that typing is never interrupted.
    const key = [now.status, now.level, seat.matched, now.judging, now.status !== "PLAYING" && [seat.isHost, hasBot]].join();
    if (key !== shown.key) {
      shown.ending.abort();
      const ending = new AbortController();
      const scene = { room: now, seat, hasBot, words, act, maxLength, signal: ending.signal };
      const { parts, update = () => {} } = now.status === "PLAYING" ? level(scene) : betweenGames(scene);
      shown = { key, update, ending };
      fill(step, parts).querySelector("[autofocus]")?.focus();
      fill(announcement, step.querySelector("h1").textContent);
      fill(journey, now.tree.length > 0 && card(words.journey, drawTree(now, words)));
    }
    shown.update(now);
    fill(people, seats(now, self, words));
  }

  function stop(reason, ...more) {
    fill(screen, h("h1", reason), more, h("a.button", { href: "#/sync" }, "Sync Think"));
  }

  draw(first);
  subscribe(WATCH, { id: first.id }, signal, (data) => draw(data.syncRoom),
    () => stop(words.away, action(words.join, show, ".primary")));
  return screen;
}

function betweenGames({ room, seat, hasBot, words, act }) {
  const isLobby = room.status === "LOBBY";
  const controls = seat.isHost
    ? h(".row",
        action(isLobby ? words.start : words.again, () => act("startSyncRoom"), ".primary.grow"),
        action(hasBot ? words.removeBot : words.addBot, () => act(hasBot ? "removeSyncBot" : "addSyncBot"), ".grow"))
    : h("p.center.faint", words.waitForHost);
  const hero = isLobby
    ? [h("h1", "Sync Think"), h("p", words.pitch)]
    : [h("h1", seat.matched ? words.inSync : words.over), seat.matched && h("p.number", `+${seat.score}`)];
  return { parts: [h("section.hero.stack.tight.center", hero), invite("room", room.code, words), controls] };
}

function level({ room, seat, words, act, maxLength, signal }) {
  const title = room.level ? `${words.level} ${room.level} / ${room.lastLevel}` : words.opening;
  const hero = h("section.hero.stack.tight.center",
    h("p.eyebrow", title, room.level > 0 && ` · ${words.linkThese}`),
    h("h1.pair", room.level ? wordPair(room.levelWords) : words.anyWord));
  if (room.judging || seat.matched) {
    return { parts: [hero, h("p.verdict.center", seat.matched ? `${words.inSync} +${seat.score}` : words.judging)] };
  }

  const [sent, fault] = [h("p.verdict.good", { role: "status" }), h("p.fault", { role: "alert" })];
  async function send(word) {
    try {
      await act("submitSyncWord", { level: room.level, word }, "SubmitSyncWordInput");
      fill(fault);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(fault, error.message);
      return false;
    }
  }
  function update({ myWord }) {
    const text = myWord ? `${myWord} ✓ ${words.canChange}` : "";
    if (sent.textContent !== text) fill(sent, text);
  }
  const entry = lineForm(words.yourWord, words.send, send, { maxlength: maxLength });
  entry.prepend(countdown(room.levelEndsAt, signal));
  return { parts: [hero, entry, fault, sent], update };
}

function seats(room, self, words) {
  const state = (seat) => {
    if (seat.matched || room.status === "FINISHED") return h("span.number", seat.score);
    if (room.status === "LOBBY") return null;
    return seat.hasAnswered ? h("small.good.number", `✓ ${words.ready}`) : h("small.number", words.thinking);
  };
  // Someone who has matched and gone home still belongs in the final scores.
  const gone = room.tree
    .flatMap(({ match, points, words: said }) => (match ? said.map(({ player }) => ({ player, score: points })) : []))
    .filter(({ player }) => !room.seats.some((seat) => seat.player.id === player.id));
  const listed = room.status === "FINISHED" ? [...room.seats, ...gone].sort((a, b) => b.score - a.score) : room.seats;
  return card(`${words.players} · ${room.seats.length}`, h("ul.list.seats", listed.map((seat) =>
    h(seat.player.id === self.id ? "li.mine" : "li",
      h("span.grow", seat.player.username, " ", seat.isHost && h("small", words.host)), state(seat)))));
}
