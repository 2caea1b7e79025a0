// A challenge that came to nothing, and what that cost.

import { query } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { session } from "../../lib/session.js";
import { notice, rivalIn } from "./notice.js";
import { botButtons } from "./opponents.js";
import { roundResults } from "./results.js";
import { playing, startRound } from "./round.js";

const TOLD = "thinklink.toldOfMissedRace";

const wasMissed = ({ absentPlayer }) => absentPlayer?.id === session.viewer.player.id;

export const leftAlone = (rival) =>
  h("p.note", { role: "status" }, `${rival.username} never came, so the race is off. Your round counts as a solo round.`);

export async function calledOff(found, signal) {
  const { absentPlayer, myRound } = found;
  if (absentPlayer && !wasMissed(found)) {
    return h(".stack.tight", leftAlone(absentPlayer), myRound.result ? roundResults(myRound, startRound) : playing(myRound, signal));
  }
  if (absentPlayer) localStorage.setItem(TOLD, found.id);
  return notice(...reason(found), h("a.button.primary", { href: "#/versus" }, "Find someone else"), await botButtons());
}

function reason(found) {
  const rival = rivalIn(found)?.username;
  if (found.absentPlayer) {
    const cost = found.free ? "It was free" : `You have your ${found.myRound.rules.entryCost} coins back`;
    return ["The race was called off", `It started while you were away. ${cost}, and it is not a loss.`];
  }
  if (found.status === "CANCELLED") return [found.declined ? "Challenge declined" : "Challenge cancelled", "No coins were spent."];
  return [rival ? "The offer lapsed" : "Nobody accepted in time", `${rival ? `The race with ${rival} never started. ` : ""}No coins were spent.`];
}

/** For the home page, until the player has read it. */
export async function missedRace() {
  if (!session.viewer) return null;
  const { viewer } = await query("{ viewer { challenges(first: 5) { nodes { id absentPlayer { id } } } } }");
  const missed = viewer?.challenges.nodes.find(wasMissed);
  return missed && missed.id !== localStorage.getItem(TOLD)
    && h("a.note", { href: `#/challenge/${missed.id}` }, "A race was called off while you were away. It cost you nothing.");
}
