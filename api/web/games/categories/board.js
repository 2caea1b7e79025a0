// A grid of words. Tiles outlive updates, so that neither focus nor a tap is lost to one.

import { fill, h } from "../../lib/dom.js";

const SLIDE_MS = 300;

const KEYS = "Arrow keys move, Space picks. Start typing to name it, and ↑ comes back.";

export const keysHint = (text = KEYS) => h("p.hint.keys", text);

/**
 * `pick(word)` makes the tiles buttons, with one tab stop among them. Letters typed on the board go
 * to `input()`. `draw(words, look)` takes `{ isPicked, isOff, mark, badge, note }` for each word.
 */
export function wordBoard(label, { pick, input = () => null, columns = 4 } = {}) {
  const board = h(".tokens", { role: "group", "aria-label": label, onkeydown, onfocusin: ({ target }) => makeStop(target) });
  board.style.setProperty("--columns", columns);
  let tiles = new Map();
  let stop = null;

  function newTile(word) {
    const tile = pick
      ? h("button.token", { type: "button", tabindex: -1, onmousedown, onclick: () => tile.ariaDisabled || pick(word) })
      : h("span.token");
    tile.style.setProperty("--ems", Math.max(...word.split(" ").map(widthInEms)));
    return fill(tile, h("span", word), h("span.unseen"));
  }

  // A phone's keyboard would otherwise come and go, and the board jump, with every move.
  function onmousedown(event) {
    if (document.activeElement === input()) event.preventDefault();
  }

  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\p{L}$/u.test(event.key)) return input()?.focus();
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = board.children[[...board.children].indexOf(event.target) + step];
    (next ?? (event.key === "ArrowDown" ? input() : null))?.focus();
  }

  function makeStop(tile) {
    if (stop) [stop.tabIndex, stop.autofocus] = [-1, false];
    stop = tile;
    if (stop) [stop.tabIndex, stop.autofocus] = [0, true];
  }

  function arrange(words) {
    const hadFocus = board.contains(document.activeElement);
    const place = Math.max(0, [...board.children].indexOf(stop));
    const before = new Map([...board.children].map((tile) => [tile, [tile.offsetLeft, tile.offsetTop]]));
    for (const [word, tile] of tiles) if (!words.includes(word)) tile.remove();
    tiles = new Map(words.map((word) => [word, tiles.get(word) ?? newTile(word)]));
    [...tiles.values()].forEach((tile, index) => {
      if (board.children[index] !== tile) board.insertBefore(tile, board.children[index] ?? null);
    });
    if (pick && !board.contains(stop)) makeStop(board.children[place] ?? board.lastChild);
    if (hadFocus) stop?.focus({ preventScroll: true });
    if (before.size) for (const tile of tiles.values()) arrive(tile, before.get(tile));
  }

  function draw(words, look = () => ({})) {
    if (words.join() !== [...tiles.keys()].join()) arrange(words);
    for (const [word, tile] of tiles) {
      const { isPicked, isOff, mark, badge, note } = look(word);
      if (pick) [tile.ariaPressed, tile.ariaDisabled] = [isPicked ?? null, isOff || null];
      Object.assign(tile.dataset, { mark: mark || "", badge: badge || "" });
      fill(tile.lastChild, note && `, ${note}`);
    }
  }

  const enter = () => stop?.focus();
  /** Lets the up arrow lead back from a text field. */
  const above = (field) => field.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp") return;
    event.preventDefault();
    enter();
  });
  return Object.assign(board, { draw, enter, above });
}

export const MISFIT = { mark: "misfit", badge: "✕", note: "did not fit" };
export const DOUBTED = { mark: "doubted", badge: "?", note: "in doubt" };

const ruler = document.createElement("canvas").getContext("2d");

function widthInEms(text) {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

function arrive(tile, from) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const start = from ? `translate(${from[0] - tile.offsetLeft}px, ${from[1] - tile.offsetTop}px)` : "scale(0.3)";
  tile.animate({ transform: [start, "none"] }, { duration: SLIDE_MS, easing: "ease-out" });
}
