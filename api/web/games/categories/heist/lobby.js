// Before a game and after it: the invitation, the sides and the result.

import { mutate } from "../../../lib/api.js";
import { fill, h } from "../../../lib/dom.js";
import { invite } from "../../../lib/invite.js";
import { action } from "../../../lib/parts.js";
import { seatList } from "../../../lib/seats.js";
import { startButton } from "../judge.js";
import { howToPlay, ranksLink } from "../parts.js";
import { TEAMS, scoreTags, teamTag, turnsCard } from "./teams.js";

export const rules = [
  "Two teams take turns. On yours, name a category and claim words for it, at a point each. You may bluff.",
  "The other team then challenges claims, and only those are judged.",
  "A claim that fails costs its team 2. A wrong challenge costs the challengers 1. If the judge is unsure, nobody pays.",
];

export function betweenGames({ frame, play, seat: { isHost }, remove }, signal) {
  const isLobby = play.status === "LOBBY";
  const act = (name, inputType, input) => mutate(name, inputType, { playId: play.id, ...input });
  const sides = Object.keys(TEAMS).map((team) => side(team, seatList(frame, remove), () => act("chooseHeistTeam", "HeistTeamInput", { team })));
  const teams = h(".sides", sides);
  const start = isHost
    ? startButton(isLobby ? "Start" : "Rematch", signal, () => act("beginHeist", "PlayInput"))
    : h("p.center.faint", `Waiting for the host to start${isLobby ? "" : " a rematch"}.`);
  const hero = (title, ...content) => h("section.hero.stack.tight.center", h("h1", { tabindex: -1 }, title), content);

  const parts = isLobby
    ? [hero("Heist", h("p", "Each team needs one to four players.")), invite("heist", play.code), teams, start, howToPlay(rules)]
    : [hero(headline(play), h(".row", scoreTags(play))), start, teams, h(".row", ranksLink(play.game)), turnsCard(play.turns), invite("heist", play.code)];
  function draw(now) {
    for (const each of sides) each.draw(now);
    // "Each team needs a player" may just have been put right.
    if (isHost) fill(start.fault);
  }
  return { parts: h(".stack", parts), draw };
}

function headline({ winner, playedFor }) {
  if (!winner) return "It’s a tie!";
  return winner === playedFor ? "Your team wins!" : `The ${TEAMS[winner]} win`;
}

function side(team, members, choose) {
  const join = action("", choose);
  function draw({ seats, myTeam }) {
    members.draw(seats.filter((seat) => seat.team === team));
    // It stays a button on the player's own side, or pressing it would drop the focus.
    fill(join, team === myTeam ? "Your side" : `Join ${TEAMS[team]}`).ariaDisabled = team === myTeam || null;
  }
  return Object.assign(h("section.card", h("h2", teamTag(team)), members, join), { draw });
}
