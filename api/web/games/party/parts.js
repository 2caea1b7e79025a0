// What the projector's screen and a player's phone share.

import { clockFace, timer } from "../../lib/clock.js";
import { fill, h, plural } from "../../lib/dom.js";
import { roomWords } from "../../lib/room-words.js";

export const PARTY = "id code phase step closed isHost packName promptCount isPaused remainingMs playerCount";
export const PROMPT = "number text category maxStrikes tiles { rank isTurned label points foundBy }";
export const WORDS = roomWords("en");

export const pathOf = ({ id, code, isHost }) => (isHost ? `party/screen/${id}` : `party/${code}`);

export const nameOf = ({ name }) => h("bdi", name);

export const heading = (eyebrow, title, ...more) =>
  h("section.hero.prompt", h("p.eyebrow", eyebrow), h("h1", { tabindex: -1 }, title), more);

export const promptHeading = ({ prompt, promptCount }) =>
  heading([`Prompt ${prompt.number} of ${promptCount}`, prompt.category].filter(Boolean).join(" · "), prompt.text);

/** Only the server ends the guessing. */
export function partyClock(signal) {
  const face = clockFace();
  const { set } = timer(signal, face.show, () => {});
  return Object.assign(face, { draw: ({ remainingMs, isPaused }) => set(remainingMs, isPaused) });
}

/** Its `draw(party, own)` redraws only the tiles that have changed. `own` is the ideas that the player found. */
export function board(prompt) {
  const tiles = h("ol.party-board", { "aria-label": "The board" }, prompt.tiles.map(() => h("li")));
  tiles.style.setProperty("--tiles", prompt.tiles.length);
  const why = h("p.faint.center");
  const element = h(".stack.tight", tiles, why);
  element.draw = ({ prompt: now }, own = null) => {
    for (const each of now.tiles) {
      const place = tiles.children[each.rank - 1];
      const mine = own?.find(({ rank }) => rank === each.rank);
      const look = JSON.stringify(mine ?? each);
      if (place.look === look) continue;
      const drawn = Object.assign(tile(each, mine, Boolean(own)), { look });
      drawn.classList.toggle("fresh", Boolean(place.look) && place.className.includes("face-down") && !drawn.matches(".face-down"));
      place.replaceWith(drawn);
    }
    const isKept = now.tiles.some(({ isTurned, label }) => isTurned && label === null);
    fill(why, isKept && "This pack is also played for coins, so some tiles stay hidden.");
  };
  return element;
}

function tile({ rank, isTurned, label, points, foundBy }, mine, isPersonal) {
  if (mine) return h("li.tile.found", h("span.grow", mine.label), h("span.number", Math.max(1, Math.round(mine.share * 100))));
  const finders = !isPersonal && foundBy > 0 && h("small", plural(foundBy, "player"));
  if (!isTurned) return h("li.tile.face-down", h("span", rank), finders);
  if (label === null) return h("li.tile.missed", h("span.grow", "Hidden"));
  return h(`li.tile.${foundBy && !isPersonal ? "found" : "missed"}`, h("span.grow", label), finders, h("span.number", points));
}

export const standingRow = (each, ...more) =>
  h("li", h("span.rank.number", each.rank), h("span.grow.clipped", nameOf(each)), more,
    each.promptPoints > 0 && h("small.good.number", `+${each.promptPoints}`), h("span.number", each.points));
