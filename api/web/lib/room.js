// The frame around a room's game: its changing scenes, its host, and the ways in which a seat ends.
// A `game` is `{ title, path, leave(id) }`. Without `leave`, the seat cannot be given up.

import { fill, h } from "./dom.js";
import { subscribe } from "./live.js";
import { action, toast } from "./parts.js";
import { outside } from "./room-door.js";
import { naming } from "./room-words.js";
import { go, show } from "./router.js";
import { refresh, session } from "./session.js";

// The server does not say why a seat has gone, so tabs tell each other of one that was given up.
const LEFT = "thinklink.left";

export function giveUpSeat(game, id) {
  localStorage.setItem(LEFT, id);
  return game.leave(id).catch(() => {});
}

export class RoomFrame {
  element = h(".stack");

  #step = h(".stack.tight");
  #seated = new AbortController();
  #scene = { key: null, ending: new AbortController() };

  /** `around(step)` lays out the screen. A game may set `words.askLeaveGame`. */
  constructor(signal, game, words, room, around = (step) => step) {
    Object.assign(this, { game, words, room, selfId: session.viewer.player.id });
    /** Aborts when the player leaves the screen or loses the seat. */
    this.signal = AbortSignal.any([signal, this.#seated.signal]);
    if (localStorage.getItem(LEFT) === room.id) localStorage.removeItem(LEFT);
    const leave = game.leave && action(words.leave, () => this.#leave(), ".plain.leave-room");
    fill(this.element, around(this.#step), leave).lang = words.lang;
  }

  /** Subscribes to the room. `whyLost(room)` may know a reason for losing the seat, from the last that was seen. */
  follow(document, receive, whyLost = () => null) {
    subscribe(document, { id: this.room.id }, this.signal, receive, async () => {
      if (!(await refresh())) return show(); // it is the player who has gone, and not the seat
      const { room, words } = this;
      const reason = localStorage.getItem(LEFT) === room.id
        ? words.gone
        : whyLost(room) || (room.status === "PLAYING" ? words.lostSeat : words.removed);
      this.#stop(reason, action(words.rejoin, show, ".primary"));
    });
  }

  /** Takes the room as it now is, and gives the player's seat if there is still anything to draw. */
  update(room) {
    if (room.closed) return this.#stop(this.words.NOT_FOUND);
    const seat = room.seats.find(({ player }) => player.id === this.selfId);
    if (!seat) return;
    const [before, host] = [this.room, room].map(({ seats }) => seats.find(({ isHost }) => isHost).player);
    if (host.id !== before.id) toast(naming(this.words.newHost, host.username));
    this.room = room;
    return seat;
  }

  /** A scene is `{ parts, draw }`. `build(signal)` runs only when the key changes, so that typing is never interrupted. */
  scene(key, build) {
    if (String(key) !== this.#scene.key) {
      this.#scene.ending.abort();
      const ending = new AbortController();
      this.#scene = { key: String(key), ending, ...build(AbortSignal.any([this.signal, ending.signal])) };
      focusHeading(fill(this.#step, this.#scene.parts));
    }
    return this.#scene;
  }

  async #leave() {
    const { game, room, words } = this;
    if (!confirm((room.status === "PLAYING" && words.askLeaveGame) || words.askLeave)) return;
    this.#seated.abort();
    await giveUpSeat(game, room.id);
    go(game.path, { replace: true });
  }

  #stop(...content) {
    if (this.signal.aborted) return;
    this.#seated.abort();
    focusHeading(fill(this.element, outside(this.game, this.words, ...content)));
  }
}

function focusHeading(element) {
  if (!element.isConnected) return;
  scrollTo(0, 0);
  element.querySelector("h1").focus({ preventScroll: true });
}
