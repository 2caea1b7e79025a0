// A game of Heist under way.

import { fill, h } from "../../../lib/dom.js";
import { action } from "../../../lib/parts.js";
import { MISFIT, keysHint, wordBoard } from "../board.js";
import { advice, categoryForm } from "../judge.js";
import { TEAMS, challengeRuling, rivalsOf, scoreTags, turnsCard } from "./teams.js";

const PHASES = {
  NAMING: { mine: "Name a category to claim words for", theirs: "are naming a category", pass: "Skip our turn" },
  CLAIMING: { mine: "Claim words that fit, or bluff", theirs: "are claiming words", pass: "Done claiming" },
  CHALLENGING: { mine: "Pick any claim that you doubt", theirs: "may challenge", pass: "Done challenging" },
};

export function match(state) {
  const turn = () => state.play.turns.at(-1);
  const move = (name, inputType, input, isJudged) => state.move(name, inputType, { turn: turn().number, ...input }, { isJudged });
  const entry = categoryForm("Your category", "Send", async (category) =>
    Boolean(await move("announceHeistCategory", "HeistCategoryInput", { category }, true)), { autofocus: false });
  const naming = h(".stack.tight", entry, advice(state.judge));
  const board = wordBoard("The words", { pick });
  const pass = action("", () => move("passHeistPhase", "HeistPassInput", { phase: state.play.phase }, false));
  const [scores, eyebrow, heading, order] = [h(".row.grow"), h("p.eyebrow"), h("h1", { tabindex: -1 }), h("p", { role: "status" })];
  const [challenges, history] = [h("ul.stack.tight", { "aria-live": "polite" }), h("div")];
  const keys = keysHint("Arrow keys move, Space picks, and Tab goes on.");
  let [shown, ruledOn] = [null, new Set()];

  function pick(word) {
    const isChallenge = state.play.phase === "CHALLENGING";
    move(isChallenge ? "challengeHeistClaim" : "claimHeistWord", "HeistWordInput", { word }, isChallenge);
  }

  function draw(play, { canMove }) {
    const { number, team, announced, claims } = turn();
    fill(scores, scoreTags(play));
    board.draw(play.phase === "CHALLENGING" ? claims.map(({ word }) => word) : play.words, (word) => look(play, canMove, word));
    const key = [play.words, number, play.phase, canMove].join();
    if (key !== shown) enterPhase(play, canMove, announced ?? (team === play.myTeam ? "Your turn" : `The ${TEAMS[team]}’ turn`));
    shown = key;
    for (const claim of claims.filter(({ word, ruling }) => ruling && !ruledOn.has(word))) {
      ruledOn.add(claim.word);
      challenges.prepend(challengeRuling(claim, team));
    }
  }

  function enterPhase({ phase, turns, lastTurn, myTeam }, canMove, title) {
    const { number, team } = turn();
    const acting = phase === "CHALLENGING" ? rivalsOf(team) : team;
    const waiting = acting === myTeam ? "Waiting for your team" : `The ${TEAMS[acting]} ${PHASES[phase].theirs}`;
    fill(eyebrow, `Turn ${number} of ${lastTurn}`);
    fill(heading, title);
    fill(order, canMove ? PHASES[phase].mine : `${waiting}…`);
    order.parentNode.classList.toggle("idle", !canMove);
    fill(pass, PHASES[phase].pass).hidden = !canMove;
    naming.hidden = !(canMove && phase === "NAMING");
    keys.hidden = !canMove || phase === "NAMING";
    entry.input.autofocus = !naming.hidden;
    if (phase !== "NAMING") entry.input.value = "";
    fill(history, turnsCard(turns.slice(0, -1)));
    fill(challenges);
    ruledOn = new Set();
    state.say("");
    if (!canMove) heading.focus({ preventScroll: true });
    else if (phase === "NAMING") entry.input.focus();
    else board.enter();
  }

  const parts = h(".stack.tight",
    h(".row.nowrap", scores, state.clock()),
    h("section.hero.task.center", eyebrow, heading, order),
    naming, board, pass, state.messages, challenges, keys, history);
  return { parts, draw };
}

function look({ phase, turns, pool }, canMove, word) {
  if (phase === "CHALLENGING") {
    const { ruling, stands } = turns.at(-1).claims.find((claim) => claim.word === word);
    if (!ruling) return { isOff: !canMove, mark: turns.at(-1).team };
    return { isOff: true, ...(stands ? { mark: turns.at(-1).team, badge: "✓", note: "stands" } : MISFIT) };
  }
  if (pool.includes(word)) return { isOff: !canMove || phase === "NAMING" };
  const holder = turns.findLast(({ claims }) => claims.some((claim) => claim.word === word));
  const note = `claimed by the ${TEAMS[holder.team]}`;
  return holder === turns.at(-1) ? { isOff: true, mark: holder.team, badge: "✓", note } : { isOff: true, mark: "gone", note };
}
