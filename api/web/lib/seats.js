// Who sits in a room: who is host, who is away, and whom the host may remove.

import { fill, h } from "./dom.js";
import { action } from "./parts.js";
import { reportName } from "./reports.js";
import { naming } from "./room-words.js";

/** `draw(seats, detail)` lists seats of the frame's room, each with `detail(seat)` beside it. */
export function seatList(frame, removePlayer) {
  const { words, selfId } = frame;
  const list = h("ul.list.seats");

  function line(seat, detail) {
    const { player, isHost, isAway } = seat;
    return h(player.id === selfId ? "li.mine" : "li",
      h("span.grow", player.username, reportName(player), isHost && [" ", h("small", words.host)], isAway && [" ", h("small.warn", words.away)]),
      mayRemove(seat) && removeButton(seat), detail(seat));
  }

  function mayRemove(seat) {
    const { seats, status } = frame.room;
    const amHost = seats.some(({ player, isHost }) => isHost && player.id === selfId);
    return amHost && seats.includes(seat) && !seat.isHost && !seat.player.isBot && (seat.isAway || status !== "PLAYING");
  }

  function removeButton({ player, isAway }) {
    const ask = () => confirm(naming(isAway ? words.askRemove : words.askBar, player.username)) && removePlayer(player.id);
    return action(words.remove, ask, ".plain", { "aria-label": `${words.remove}: ${player.username}` });
  }

  function draw(seats, detail = () => null) {
    // A line that has not changed stays, so that neither focus nor a tap is lost to an update.
    const lines = seats.map((seat) => line(seat, detail)).map((fresh) => [...list.children].find((old) => old.isEqualNode(fresh)) ?? fresh);
    const focused = list.querySelector(":focus");
    if (lines.length !== list.children.length || lines.some((each, index) => each !== list.children[index])) fill(list, lines);
    focused?.focus({ preventScroll: true });
  }
  return Object.assign(list, { draw });
}
