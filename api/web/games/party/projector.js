// The host's screen, made for a projector: the way in, the live bars, the board, the standings.

import { query } from "../../lib/api.js";
import { fill, h, plural } from "../../lib/dom.js";
import { bar } from "../../lib/parts.js";
import { RoomFrame } from "../../lib/room.js";
import { go } from "../../lib/router.js";
import { controls } from "./controls.js";
import { joining, phoneOrigin } from "./joining.js";
import { PARTY, PROMPT, WORDS, board, heading, nameOf, partyClock, pathOf, promptHeading, standingRow } from "./parts.js";

const FIELDS = `${PARTY} prompt { ${PROMPT} } standings { playerId name rank points promptPoints strikes isFinished isAway }`;
const WATCH = `subscription($id: ID!) { party(partyId: $id) { ${FIELDS} } }`;
const LEADERS = 10;
const CROWDED = 30;

export async function projector(signal, id = "") {
  const { party: first } = await query(`query($id: ID!) { party(id: $id) { ${FIELDS} } }`, { id });
  if (!first) throw new Error("That party is not yours, or does not exist.");
  if (!first.isHost) return go(pathOf(first), { replace: true });
  const hosting = controls(first);
  const frame = new RoomFrame(signal, { title: "Parties", path: "party" }, WORDS, first, (step) => h(".projector.stack", step, hosting));

  function draw(party) {
    const build = { LOBBY: lobby, GUESSING: guessing, REVEAL: reveal }[party.phase] ?? standings;
    frame.scene(party.step, (ending) => build(party, ending)).draw(party);
    hosting.draw(party);
  }
  draw(first);
  frame.follow(WATCH, (data) => draw(data.party));
  return frame.element;
}

const wayIn = ({ code }) => h("p.faint.way-in", `Join at ${new URL(phoneOrigin()).host} with the code `, h("strong", code));

function lobby(first) {
  const [count, names] = [h("h2"), h("ul.chips.party-names")];
  const about = [first.packName, plural(first.promptCount, "prompt")].filter(Boolean).join(" · ");
  return {
    parts: [heading(about, "Join the party"), h(".halves", joining(first), h("section.card.stack.tight", count, names))],
    draw({ standings: players }) {
      fill(count, `Players · ${players.length}`);
      fill(names, players.map((each) => h("li", nameOf(each))));
      names.classList.toggle("crowded", players.length > CROWDED);
    },
  };
}

/** A bar keeps its place, so that a player can find theirs. */
function guessing(first, signal) {
  const [clock, count, list] = [partyClock(signal), h("p.grow.number"), h("ul.party-bars", { "aria-label": "Points at this prompt" })];
  const lanes = new Map();

  function laneOf(player) {
    if (!lanes.has(player.playerId)) {
      const [line, points, strikes] = [bar(player.name), h("span.number"), h("span.bad", { "aria-hidden": "true" })];
      const element = h("li", h(".row.nowrap", h("span.grow.clipped", nameOf(player)), strikes, points), line);
      lanes.set(player.playerId, { element, line, points, strikes });
    }
    const lane = lanes.get(player.playerId);
    lane.line.set(Math.min(player.promptPoints / 100, 1));
    fill(lane.points, player.promptPoints);
    fill(lane.strikes, "✕".repeat(player.strikes));
    return lane.element;
  }

  return {
    parts: [promptHeading(first), h(".row", count, wayIn(first), clock), list],
    draw(party) {
      clock.draw(party);
      const playing = party.standings.filter(({ isFinished }) => !isFinished).length;
      fill(count, party.isPaused ? "Paused" : `${playing} of ${party.playerCount} still guessing`);
      const shown = party.standings.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true })).map(laneOf);
      if (shown.length !== list.children.length || shown.some((each, index) => each !== list.children[index])) fill(list, shown);
      list.classList.toggle("crowded", shown.length > CROWDED);
    },
  };
}

function reveal(first) {
  const [tiles, paused] = [board(first.prompt), h("p.number", "Paused")];
  return {
    parts: [promptHeading(first), paused, tiles],
    draw(party) {
      tiles.draw(party);
      paused.hidden = !party.isPaused;
    },
  };
}

function standings(first) {
  const isFinal = first.phase === "FINISHED";
  const [title, leaders, tiles] = [h("span"), h("ol.list.party-leaders"), first.prompt && board(first.prompt)];
  const lastBoard = tiles && h("section.stack.tight", isFinal && h("h2", first.prompt.text), tiles, !isFinal && wayIn(first));
  return {
    parts: [
      isFinal ? heading("The party is over", title) : promptHeading(first),
      h(".halves", lastBoard, h("section.card", h("h2", isFinal ? "Final standings" : "Standings"), leaders)),
    ],
    draw(party) {
      fill(title, result(party.standings.filter(({ rank, points }) => rank === 1 && points > 0)));
      fill(leaders, party.standings.slice(0, LEADERS).map((each) => standingRow(each)));
      tiles?.draw(party);
    },
  };
}

function result(winners) {
  if (winners.length === 1) return [nameOf(winners[0]), " wins"];
  return winners.length ? `${winners.length} players share first place` : "Nobody scored";
}
