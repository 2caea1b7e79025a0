// The daily prompt: its card on the home page, its own page, and what follows a daily round.

import { mutate, query } from "../../lib/api.js";
import { h, percent, plural } from "../../lib/dom.js";
import { shareBox } from "../../lib/invite.js";
import { action, card, figures } from "../../lib/parts.js";
import { go } from "../../lib/router.js";
import { ensurePlayer } from "../../lib/session.js";
import { notice } from "./notice.js";

const DAY_MS = 86_400_000;
const RULES = "One free round a day, on the same prompt for everyone.";

const load = async (fields, day) => (await query(`query($day: Date) { dailyPrompt(day: $day) { ${fields} } }`, { day })).dailyPrompt;
const loadToday = () => load("day players streak { days } round { id status coverage }");
const inLocalTime = (moment) => new Date(moment).toLocaleString([], { weekday: "long", hour: "numeric", minute: "2-digit" });
const streakNote = ({ streak }) => (streak?.days > 1 ? ` You have played ${streak.days} days in a row.` : "");

async function start() {
  await ensurePlayer();
  go(`round/${(await mutate("startDailyRound", "KeyInput", {}, "round { id }")).round.id}`);
}

async function yesterday({ day }) {
  const { round } = await load("round { id }", new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10));
  return round && h("a.button", { href: `#/round/${round.id}` }, "Yesterday’s board");
}

export async function dailyCard() {
  const today = await loadToday();
  const { round } = today;
  return card("Today’s prompt",
    h("p.faint", (round?.status === "ENDED" ? `You covered ${percent(round.coverage)}.` : RULES) + streakNote(today)),
    round ? h("a.button", { href: `#/round/${round.id}` }, round.status === "ENDED" ? "See where you stand" : "Finish today’s round") : action("Take today’s round", start),
    today.streak?.days > 0 && await yesterday(today));
}

/** Where a shared link leads. */
export async function daily() {
  const today = await loadToday();
  if (today.round) return go(`round/${today.round.id}`, { replace: true });
  return notice("Today’s prompt", RULES + streakNote(today),
    action("Take today’s round", start, ".primary.large"),
    today.players > 0 && h("p.center.faint", `${plural(today.players, "player")} so far.`),
    h("a.button", { href: "#/help/daily" }, "How to play"));
}

export async function dailyResult(round) {
  const found = await load("closesAt nextAt players standing { rank aheadOf } streak { days } shareText", round.day);
  const { standing, players } = found;
  return [
    figures({ Place: `${standing.rank} of ${players}`, ...(players > 1 && { "Others beaten": percent(standing.aheadOf) }), Streak: plural(found.streak.days, "day") }),
    card("Tell your friends", shareBox(found.shareText, "Your result"), h("a.button", { href: "#/ranks/DAILY_PROMPT/DAY" }, "The daily leaderboard")),
    round.result.boardEarned && !round.result.ideas
      && card("The board opens when the day is over", h("p.faint", `Others are still playing it. Come back after ${inLocalTime(found.closesAt)}.`)),
  ];
}
