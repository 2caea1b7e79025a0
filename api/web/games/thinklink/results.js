import { h, percent, plural, signed } from "../../lib/dom.js";
import { action, card, figures } from "../../lib/parts.js";
import { reportGuess, reportName } from "../../lib/reports.js";
import { session } from "../../lib/session.js";
import { topUp } from "../../screens/top-up.js";
import { CROWD, tile } from "./board.js";

const ENDINGS = {
  STRIKES: "Out of strikes",
  QUIT: "Cashed in",
  CLEARED: "You cleared the board!",
  TIME_UP: "Time’s up",
  IDLE: "The round timed out",
};
const BANNERS = { WON: "You won the race!", LOST: "You lost the race", TIED: "It’s a tie!" };

const HALF = "player { id username isBot } coverage grossPayout netWalletChange vaultAward strikes guessCount ideasFound";
export const RESULT = `result { outcome ideaCount initiator { ${HALF} } opponent { ${HALF} }
  ${CROWD} ideas { label share foundByInitiator foundByOpponent } }`;

export function roundResults(round, startRound, daily) {
  const { result } = round;
  const found = round.guesses.flatMap((guess) => guess.ideas).sort((one, other) => one.rank - other.rank);
  const coins = round.practice ? {} : { Wallet: signed(result.netWalletChange), Vault: signed(result.vaultAward) };
  return h(".stack",
    h("section.hero.stack.tight.center",
      h("p.eyebrow", round.practice && result.ending === "QUIT" ? "Finished" : ENDINGS[result.ending]),
      h("h1", headline(round)),
      h("p", round.prompt.text)),
    !round.practice && [
      figures({ Coverage: percent(round.coverage), ...coins }),
      h("p.faint.center", `The round cost ${round.rules.entryCost} and paid ${result.grossPayout}.`),
    ],
    daily,
    h(".row",
      action(daily ? `Play for ${session.rules.entryCost} coins` : "Next round", () => startRound(), ".primary.grow"),
      result.ideas && action("Practice it", () => startRound({ practicePromptId: round.prompt.id }), ".grow")),
    topUp(),
    !result.boardEarned && hiddenBoard(),
    result.ideas && card(boardTitle(result), h("ol.board", result.ideas.map((idea) => tile(idea))), estimateNote(result)),
    !result.ideas && found.length > 0 && card("You found", h("ol.board", found.map((idea) => tile(idea)))),
    disputes(round),
  );
}

function headline({ practice, coverage, result, rules }) {
  if (practice) return `You covered ${percent(coverage)}`;
  const loss = rules.entryCost - result.grossPayout;
  if (loss === 0) return "You broke even";
  return loss > 0 ? `You lost ${plural(loss, "coin")}` : `You won ${plural(result.grossPayout, "coin")}`;
}

export function challengeResults({ result, prompt, sentByViewer, myRound, free }, rematch) {
  const [mine, theirs] = sentByViewer ? [result.initiator, result.opponent] : [result.opponent, result.initiator];
  const head = (first) =>
    h("thead", h("tr", h("th", first), h("th", { scope: "col" }, mine.player.username), h("th", { scope: "col" }, theirs.player.username, reportName(theirs.player))));
  const row = (name, value) => h("tr", h("th", { scope: "row" }, name), h("td", value(mine)), h("td", value(theirs)));
  const tick = (idea) => (half) =>
    (half === result.initiator ? idea.foundByInitiator : idea.foundByOpponent)
      ? h("span.good", { role: "img", "aria-label": "found" }, "✓")
      : h("span.faint", { role: "img", "aria-label": "missed" }, "·");

  return h(".stack",
    h("section.hero.stack.tight.center", h("h1", BANNERS[result.outcome]), h("p", prompt.text)),
    h(".card", h("table.duel", head(h("span.unseen", "Figure")), h("tbody",
      row("Coverage", (half) => percent(half.coverage)),
      row("Ideas", (half) => `${half.ideasFound} of ${result.ideaCount}`),
      !free && [
        row("Payout", (half) => (half.player.isBot ? "no coins" : half.grossPayout)),
        row("Wallet", (half) => (half.player.isBot ? "–" : signed(half.netWalletChange))),
        row("Vault", (half) => (half.player.isBot ? "–" : signed(half.vaultAward))),
      ],
      row("Strikes", (half) => half.strikes),
      row("Guesses", (half) => half.guessCount)))),
    rematch,
    topUp(),
    !myRound.result.boardEarned && hiddenBoard(),
    result.ideas && h(".card", h("table.duel", head(boardTitle(result)),
      h("tbody", result.ideas.map((idea) => row([idea.label, " ", h("small", percent(idea.share))], tick(idea))))),
      estimateNote(result)),
    disputes(myRound),
  );
}

function boardTitle({ crowd }) {
  if (!crowd) return "The board";
  if (crowd.isEstimate) return "Our estimate";
  return crowd.people === 1 ? "One person said" : `${crowd.people.toLocaleString("en")} people said`;
}

const estimateNote = ({ crowd }) =>
  crowd?.isEstimate && h("p.faint", crowd.people === 0
    ? "No one has been asked this yet, so these shares are estimated. Players’ answers will take over."
    : `These shares are mostly estimated, with answers from ${plural(crowd.people, "player")} so far.`);

const hiddenBoard = () =>
  card("The board stays hidden", h("p.faint", `Find more ideas to see the whole board. Finding ${session.rules.ideasToSeeBoard} is always enough.`));

function disputes(round) {
  const isMiss = (guess) => ["STRIKE", "CLOSE"].includes(guess.outcome);
  const list = (label, guesses) => h("ul.list", guesses.map(({ text, readAs }) =>
    h("li", h("span.grow", text, readAs && h("small", ` read as “${readAs}”`)), reportGuess(label, round.id, text))));
  const [misses, matches] = [round.guesses.filter(isMiss), round.guesses.filter((guess) => !isMiss(guess))];
  return [
    misses.length > 0 && card("Your misses", list("Should have counted", misses)),
    matches.length > 0 && h("details.card", h("summary", "Did a guess match the wrong idea?"), list("Wrong match", matches)),
  ];
}
