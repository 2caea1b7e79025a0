// A game's address shows its rules, the play that is open, or the latest result.

import { mutate, query } from "../../lib/api.js";
import { duration, h, plural } from "../../lib/dom.js";
import { toast } from "../../lib/parts.js";
import { becomeGuest, nameField } from "../../lib/room-door.js";
import { roomWords } from "../../lib/room-words.js";
import { go } from "../../lib/router.js";
import { ensurePlayer, utcDay } from "../../lib/session.js";
import { listGames } from "./catalog.js";
import { COMMON } from "./play-state.js";
import { playScreen } from "./play-screen.js";
import { JUDGE, aboutJudge, startButton } from "./judge.js";
import { howToPlay, ranksLink } from "./parts.js";
import { results } from "./results.js";
import { VERDICT } from "./verdicts.js";

// A play that ends during a reload still leads to its result.
const UNSEEN_RESULT = "thinklink.playing";

const latestPlay = ({ playType, kind }) => `query($game: CategoryGame!) { ${JUDGE}
  viewer { categoryPlay(game: $game) { ${COMMON} turnedDown { ${VERDICT} } ... on ${playType} { ${kind.fields} } } } }`;

export async function game(signal, name, view) {
  const info = (await listGames()).find((each) => each.game === name);
  if (!info) throw new Error("There is no such game.");
  const { kind } = info;
  if (!kind) throw new Error("This page is older than that game. Reload it.");
  const { judge, viewer } = await query(latestPlay(info), { game: name });
  const play = viewer?.categoryPlay;
  const naming = kind.hasLobby && !viewer && nameField(roomWords("en"));
  const begin = () => start(info, signal, naming && naming.querySelector("input").value);
  const starter = (label) => startButton(label, signal, begin, { needsJudge: !kind.hasLobby });

  if (play && kind.hasLobby && !play.closed) return go(kind.roomAddress(play), { replace: true });
  if (play?.status === "PLAYING") {
    sessionStorage.setItem(UNSEEN_RESULT, play.id);
    return playScreen(info, kind, play, judge, signal);
  }
  const hasResult = play && !kind.hasLobby;
  const isDoneToday = play?.day === utcDay();
  const isUnseen = hasResult && sessionStorage.getItem(UNSEEN_RESULT) === play.id;
  if (hasResult && (view === "result" || isDoneToday || isUnseen)) {
    if (isUnseen && !signal.aborted) {
      history.replaceState(null, "", `#/game/${name}/result`);
      sessionStorage.removeItem(UNSEEN_RESULT);
    }
    return results(info, kind, play, !isDoneToday && starter("Play again"), signal);
  }

  const terms = [info.seconds && duration(info.seconds), info.daily && "once a day, the same for everyone"].filter(Boolean);
  return h(".stack",
    h("section.hero.stack.tight",
      terms.length > 0 && h("p.eyebrow", terms.join(" · ")),
      h("h1", info.title),
      h("p", info.summary)),
    howToPlay(kind.rules),
    naming,
    starter(kind.hasLobby ? "Open a room" : "Start"),
    await kind.beside?.(),
    aboutJudge(judge, kind.typesCategories ?? true),
    h(".row",
      hasResult && h("a.button.grow", { href: `#/game/${name}/result` }, `Last: ${plural(play.score, "point")}`),
      ranksLink(name)));
}

async function start({ game: name, title }, signal, username) {
  if (username) await becomeGuest(username, roomWords("en"));
  await ensurePlayer();
  await mutate("startCategoryGame", "StartCategoryGameInput", { game: name });
  if (signal.aborted) toast(`${title} has started. Go to it`, `#/game/${name}`);
  else go(`game/${name}`, { replace: true });
}
