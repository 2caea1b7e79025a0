// A game's address shows its rules, the play that is open, or the latest result.

import { mutate, newKey, query } from "../../lib/api.js";
import { duration, h, plural } from "../../lib/dom.js";
import { toast } from "../../lib/parts.js";
import { go } from "../../lib/router.js";
import { ensurePlayer, utcDay } from "../../lib/session.js";
import { ANY_PLAY, kindOf, listGames } from "./catalog.js";
import { playScreen } from "./play-screen.js";
import { JUDGE, aboutJudge, startButton } from "./judge.js";
import { howToPlay, ranksLink } from "./parts.js";
import { results } from "./results.js";

const LATEST = `query($game: CategoryGame!) { ${JUDGE} viewer { categoryPlay(game: $game) { ${ANY_PLAY} } } }`;

export async function game(signal, name, view) {
  const info = (await listGames()).find((each) => each.game === name);
  if (!info) throw new Error("There is no such game.");
  const { judge, viewer } = await query(LATEST, { game: name });
  const play = viewer?.categoryPlay;
  const kind = play ? kindOf(play) : info.kind;
  const starter = (label) => startButton(label, signal, () => start(info, signal), { needsJudge: !kind?.hasLobby });

  if (play?.code && !play.closed) return go(`heist/${play.code}`, { replace: true });
  if (play?.status === "PLAYING") return playScreen(info, kind, play, judge, signal);
  const hasResult = play && !kind.hasLobby;
  const isDoneToday = play?.day === utcDay();
  if (hasResult && (view === "result" || isDoneToday)) return results(info, kind, play, !isDoneToday && starter("Play again"), signal);

  const terms = [info.seconds && duration(info.seconds), info.daily && "once a day, the same for everyone"].filter(Boolean);
  return h(".stack",
    h("section.hero.stack.tight",
      terms.length > 0 && h("p.eyebrow", terms.join(" · ")),
      h("h1", info.title),
      h("p", info.summary)),
    kind && howToPlay(kind.rules),
    starter(kind?.hasLobby ? "Open a room" : "Start"),
    await kind?.beside?.(),
    aboutJudge(judge, kind?.typesCategories ?? true),
    h(".row",
      hasResult && h("a.button.grow", { href: `#/game/${name}/result` }, `Last: ${plural(play.score, "point")}`),
      ranksLink(name)));
}

async function start({ game: name, title }, signal) {
  await ensurePlayer();
  await mutate("startCategoryGame", "StartCategoryGameInput", { game: name, idempotencyKey: newKey() });
  if (signal.aborted) toast(`${title} has started. Go to it`, `#/game/${name}`);
  else go(`game/${name}`, { replace: true });
}
