import { h, percent, when } from "../lib/dom.js";
import { ask } from "./api.js";
import { table, theirs } from "./parts.js";
import { plot } from "./plot.js";

const FIGURES = "newPlayers nextDayReturn nextWeekReturn plays { game plays } coins { movement made spent }";
const STATS = `query($days: Int!) { stats(days: $days) {
  ${FIGURES} uncountedSince days { day players ${FIGURES} }
  misses { prompt text times lastDay } flags { playerId username why } } }`;

const PERIODS = [7, 30, 90, 365];
const GAMES = { thinklink: "ThinkLink", race: "Races", sync_think: "Sync Think" };

const named = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const number = (value) => value.toLocaleString();
const share = (value) => (value === null ? "–" : percent(value));
const sum = (list, name) => list.reduce((total, each) => total + each[name], 0);

const listing = (title, columns, rows, empty) =>
  h(".card", h("h2", title), rows.length ? table(title, columns, rows) : h("p.faint", empty));

export async function stats(period) {
  const length = Number(period) || 30;
  const { days, ...whole } = (await ask(STATS, { days: length })).stats;
  const headlines = {
    "Players today": number(days.at(-1).players),
    "New players": number(whole.newPlayers),
    "Back the next day": share(whole.nextDayReturn),
    "Back the next week": share(whole.nextWeekReturn),
  };
  return h(".stack.stats",
    h("h1", "Overview"),
    h("nav.periods", { "aria-label": "Period" },
      PERIODS.map((each) => h("a", { href: `#//${each}`, "aria-current": each === length && "true" }, `${each} days`))),
    whole.uncountedSince && h("p.card", `Play since ${when(whole.uncountedSince)} is still being counted, so these figures are too low.`),
    h("dl.headlines", Object.entries(headlines).map(([name, value]) => h(".card", h("dt", name), h("dd", value)))),
    h(".halves",
      plot("Daily players", days, { Players: (day) => day.players, New: (day) => day.newPlayers }),
      plot("Return, by first day", days, { "Next day": (day) => day.nextDayReturn, "Next week": (day) => day.nextWeekReturn }, { format: percent, top: 1 }),
      plot("Daily plays", days, { Plays: (day) => sum(day.plays, "plays") }),
      plot("Daily coins", days, { Made: (day) => sum(day.coins, "made"), Spent: (day) => sum(day.coins, "spent") })),
    listing("Play that looks looked up", {
      Player: (flag) => h("a", { href: `#/players/${flag.playerId}` }, theirs(flag.username)),
      Why: (flag) => flag.why,
    }, whole.flags, "Nobody is flagged."),
    h(".halves",
      listing("Plays by game", { Game: (each) => GAMES[each.game] ?? named(each.game), Plays: (each) => number(each.plays) }, whole.plays),
      listing("Coins by movement", {
        Movement: (each) => named(each.movement),
        Made: (each) => number(each.made),
        Spent: (each) => number(each.spent),
      }, whole.coins, "No coins moved.")),
    listing("Commonest misses of all time", {
      Guess: (miss) => theirs(miss.text),
      Prompt: (miss) => miss.prompt,
      Times: (miss) => number(miss.times),
      Last: (miss) => miss.lastDay,
    }, whole.misses, "Nobody has missed yet."),
    h("details.card", h("summary", "The plots as a table"), table("Days", {
      "Day (UTC)": (day) => day.day,
      Players: (day) => number(day.players),
      New: (day) => number(day.newPlayers),
      "Next day": (day) => share(day.nextDayReturn),
      "Next week": (day) => share(day.nextWeekReturn),
      Plays: (day) => number(sum(day.plays, "plays")),
      "Coins made": (day) => number(sum(day.coins, "made")),
      "Coins spent": (day) => number(sum(day.coins, "spent")),
    }, days.toReversed())));
}
