import { h, plural } from "../../lib/dom.js";
import { PRACTICE, ranksLink } from "./parts.js";
import { appeals } from "./verdicts.js";

export async function results(info, kind, play, again, signal) {
  return h(".stack",
    h("section.hero.stack.tight.center",
      h("p.eyebrow", info.title, play.day && ` · ${play.day}`),
      h("h1", plural(play.entry?.score ?? play.score, "point")),
      h("p", kind.outcome(play)),
      play.practice && h("p.faint", PRACTICE),
      !again && h("p", "There is a new one every day, at midnight UTC.")),
    again,
    h(".row", ranksLink(info.game), h("a.button.grow", { href: "#/" }, "All games")),
    appeals(play, kind.revealed?.(play)),
    kind.reveal(play, signal),
    await kind.beside?.());
}
