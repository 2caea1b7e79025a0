// A game of Heist under way.

import { fill, h } from "../../../lib/dom.js";
import { lateTyping } from "../../../lib/late-typing.js";
import { action, card, toast } from "../../../lib/parts.js";
import { naming } from "../../../lib/room-words.js";
import { seatList } from "../../../lib/seats.js";
import { DOUBTED, MISFIT, keysHint, wordBoard } from "../board.js";
import { advice, categoryForm } from "../judge.js";
import { TEAMS, challengeRuling, rivalsOf, scoreTags, teamTag, turnsCard } from "./teams.js";

const PHASES = {
  NAMING: { mine: "Name a category to claim words for", theirs: "are naming a category", pass: "Skip our turn" },
  CLAIMING: { mine: "Claim words that fit, or bluff", theirs: "are claiming words", pass: "Done claiming" },
  CHALLENGING: { mine: "Pick any claim that you doubt", theirs: "may challenge", pass: "Done challenging" },
};

export function match({ frame, state, clock, remove }, signal) {
  const turn = () => state.play.turns.at(-1);
  const move = (name, inputType, input, isJudged, label) => state.move(name, inputType, { turn: turn().number, ...input }, { isJudged, label });
  const entry = categoryForm("Your category", "Send", announce, { autofocus: false });
  const endTyping = lateTyping(entry, tooLate);
  const board = wordBoard("The words", { pick });
  const pass = action("", () => move("passHeistPhase", "HeistPassInput", { phase: state.play.phase }, false, pass.textContent));
  const [scores, eyebrow, heading, order] = [h(".row.grow"), h("p.eyebrow"), h("h1", { tabindex: -1 }), h("p", { role: "status" })];
  const [challenges, history, seats] = [h("ul.stack.tight", { "aria-live": "polite" }), h("div"), seatList(frame, remove)];
  const [keys, tip] = [keysHint("Arrow keys move, Space picks, and Tab goes on."), advice(state.judge)];
  const undoing = h("p.hint", "Pick a claim of yours again to take it back.");
  /** The latest pick of each word that is still on its way. */
  const unanswered = new Map();
  let [shown, ruledOn] = [null, new Set()];
  signal.addEventListener("abort", endTyping);

  async function announce(category) {
    const { number } = turn();
    if (await move("announceHeistCategory", "HeistCategoryInput", { category }, true)) return true;
    if (state.play.phase === "NAMING" && turn().number === number) return false;
    tooLate(category);
  }

  function tooLate(text) {
    const { team, announced } = turn();
    const reason = team === state.play.myTeam && announced ? ` Your team has named “${announced}”.` : "";
    if (signal.aborted) toast(naming(frame.words.tooLate, text));
    else state.say(naming(frame.words.tooLate, text) + reason);
  }

  // Only a player's own claim comes back, or teammates who pick one word together would undo each other.
  const isMine = (word) => turn().claims.some((claim) => claim.word === word && claim.player.id === frame.selfId);

  async function pick(word) {
    if (state.play.phase === "CHALLENGING") return move("challengeHeistClaim", "HeistWordInput", { word }, true);
    const picked = { isClaim: !(unanswered.get(word)?.isClaim ?? isMine(word)) };
    unanswered.set(word, picked);
    await move(picked.isClaim ? "claimHeistWord" : "withdrawHeistClaim", "HeistWordInput", { word }, false);
    if (unanswered.get(word) === picked) unanswered.delete(word);
  }

  function draw(play, { canMove }) {
    const { number, team, announced, claims } = turn();
    fill(scores, scoreTags(play));
    board.draw(play.phase === "CHALLENGING" ? claims.map(({ word }) => word) : play.words, (word) => look(play, canMove, word, isMine(word)));
    seats.draw(play.seats, (seat) => teamTag(seat.team));
    const key = [number, play.phase, canMove].join();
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
    tip.hidden = !(canMove && phase === "NAMING");
    undoing.hidden = !(canMove && phase === "CLAIMING");
    keys.hidden = !canMove || phase === "NAMING";
    fill(history, turnsCard(turns.slice(0, -1)));
    fill(challenges);
    ruledOn = new Set();
    state.say("");
    // Focus waits for a typist, whose next space would otherwise claim a word.
    endTyping().then(() => moveFocus(phase, canMove));
  }

  function moveFocus(phase, canMove) {
    entry.input.autofocus = canMove && phase === "NAMING";
    entry.hidden = !entry.input.autofocus;
    if (!canMove) heading.focus({ preventScroll: true });
    else if (phase === "NAMING") entry.input.focus();
    else board.enter();
  }

  const parts = h(".heist.stack.tight",
    h(".standing.row.nowrap", scores, clock),
    h("section.hero.task.center", eyebrow, heading, order),
    entry, board, state.messages, pass, challenges, tip, undoing, keys, history, card("Players", seats));
  return { parts, draw };
}

function look({ phase, turns, pool }, canMove, word, isMine) {
  if (phase === "CHALLENGING") {
    const { ruling, stands } = turns.at(-1).claims.find((claim) => claim.word === word);
    if (!ruling) return { isOff: !canMove, mark: turns.at(-1).team };
    return { isOff: true, ...(stands ? { mark: turns.at(-1).team, badge: "✓", note: "stands" } : ruling.excused ? DOUBTED : MISFIT) };
  }
  if (pool.includes(word)) return { isOff: !canMove || phase === "NAMING" };
  const holder = turns.findLast(({ claims }) => claims.some((claim) => claim.word === word));
  const note = `claimed by the ${TEAMS[holder.team]}`;
  if (holder !== turns.at(-1)) return { isOff: true, mark: "gone", note };
  return { isOff: !(canMove && isMine), mark: holder.team, badge: "✓", note };
}
