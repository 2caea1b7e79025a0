import { h } from "../../lib/dom.js";
import { action, card } from "../../lib/parts.js";
import { session } from "../../lib/session.js";
import { topUp } from "../../screens/top-up.js";
import { missedRace } from "./called-off.js";
import { challenge } from "./challenge.js";
import { daily, dailyCard } from "./daily.js";
import { help } from "./help.js";
import { pack, packs } from "./packs.js";
import { join } from "./pending.js";
import { round, startRound } from "./round.js";
import { botButtons, versus } from "./opponents.js";

export const screens = { round, challenge, join, versus, help, daily, pack, packs };
export const leaderboards = () => ({ "ThinkLink: vault": "VAULT", "ThinkLink: wins": "CHALLENGE_WINS", "ThinkLink: daily prompt": "DAILY_PROMPT" });

export async function homeCard() {
  const open = session.viewer?.activeRound;
  const [missed, bots, today] = await Promise.all([missedRace(), botButtons(), dailyCard()]);
  return [
    missed,
    h("section.hero.stack",
      h("h1", open ? open.prompt.text : "What would everyone else say?"),
      h("p", open ? "Your round is waiting." : "Guess the crowd’s answers in your own words. The more of the crowd you cover, the more you win."),
      open
        ? h("a.button.primary.large", { href: `#/round/${open.id}` }, "Back to the round")
        : action(`Play for ${session.rules.entryCost} coins`, () => startRound(), ".primary.large"),
      topUp(),
    ),
    today,
    card("Race a bot", bots),
    h(".row", h("a.button.grow", { href: "#/versus" }, "Race a friend"), h("a.button.grow", { href: "#/packs" }, "Packs"), h("a.button.grow", { href: "#/help" }, "How to play")),
  ];
}
