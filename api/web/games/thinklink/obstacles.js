// What keeps a race from starting, and what can be done about it.

import { h } from "../../lib/dom.js";
import { isBroke, session } from "../../lib/session.js";
import { topUp } from "../../screens/top-up.js";

export const OBSTACLE = "obstacle { reason player { id username } }";

const STATES = { AWAY: "is away", IN_A_ROUND: "is in another round", NO_COINS: "is out of coins" };

/** Why the viewer cannot race now, if they cannot. */
export function ownObstacle() {
  if (session.viewer?.activeRound?.practice === false) return "you are in another round";
  return isBroke() ? "you are out of coins" : null;
}

export function obstacles({ obstacle, accepted }) {
  const isTheirs = obstacle && obstacle.player.id !== session.viewer?.player.id;
  return [isTheirs && h("p.note", theirs(obstacle, accepted)), ownObstacle() && own()];
}

function theirs({ player, reason }, isAccepted) {
  const state = `${player.username} ${STATES[reason]}.`;
  if (isAccepted) return `${state} The race starts by itself when you are both here and ready. You pay nothing until then.`;
  if (reason === "AWAY") return `${state} If you accept, the race starts when they are back. You pay nothing until then.`;
  return `${state} You can accept once they have ${reason === "NO_COINS" ? "topped up" : "finished it"}.`;
}

function own() {
  const round = session.viewer.activeRound;
  return [
    h("p.note", `This race cannot start while ${ownObstacle()}.`),
    round?.practice === false ? h("a.button", { href: `#/round/${round.id}` }, "Finish that round") : topUp(),
  ];
}
