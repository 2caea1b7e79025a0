// What surrounds every game for one player: its name, score and clock, and the way out.

import { fill, h, replay } from "../../lib/dom.js";
import { move } from "../../lib/moves.js";
import { action } from "../../lib/parts.js";
import { go } from "../../lib/router.js";
import { PRACTICE } from "./parts.js";
import { PlayState } from "./play-state.js";

// Long enough to see the last move land, and for a hurried tap not to hit "Play again".
const LAST_LOOK_MS = 800;

export function playScreen(info, kind, first, judge, signal) {
  const state = new PlayState(first, kind.fields, judge, signal);
  const { parts, draw } = kind.play(state);
  const score = h("span.score.number");
  const wayOut = info.daily ? "End for today" : "End the game";
  const toResults = () => signal.aborted || go(`game/${info.game}/result`, { replace: true });

  async function quit() {
    if (info.daily && !confirm(`End today’s ${info.title}? There is no second go.`)) return;
    await move("quitCategoryGame", "PlayInput", { playId: first.id }, "", { label: wayOut, signal });
    toResults();
  }

  const screen = h(".stack.tight",
    h(".row.nowrap.scoreline", h("h1.grow", info.title), h("span", h("span.unseen", "Score "), score), state.clock()),
    parts,
    first.practice && h("p.faint", PRACTICE),
    action(wayOut, quit, ".plain.way-out"));

  state.watch((play) => {
    if (score.textContent !== String(play.score)) replay(fill(score, play.score), "popped");
    if (screen.inert) return;
    draw(play);
    if (play.status === "PLAYING") return;
    screen.inert = true;
    setTimeout(toResults, LAST_LOOK_MS);
  });
  return screen;
}
