// The tree, drawn like a metro map: a line for each player, a row for each word, and lines that
// join at a match. Words run down the page, so sixteen players need no more width than two.

import { h, svg } from "../../lib/dom.js";

const WIDEST = 128;
const WIDEST_LANE = 22;

export function drawTree({ tree, levels }, words) {
  const ids = (node) => node.words.map(({ player }) => player.id);
  // Players who match sit side by side, so that no two lines ever cross.
  const lanes = [...new Set([...tree.filter((node) => node.match), ...tree].flatMap(ids))];
  const step = Math.min(WIDEST_LANE, WIDEST / lanes.length);
  const x = (id) => (lanes.indexOf(id) + 0.5) * step;
  const color = (id) => `oklch(0.66 0.17 ${(285 + lanes.indexOf(id) * 137.5) % 360})`;
  const lastNode = new Map(tree.flatMap((node) => ids(node).map((id) => [id, node])));
  const running = new Set();

  // A row is as tall as its text, so it is drawn 2 high and stretched; strokes keep their width.
  const stroke = (d, id, width = Math.min(3, step / 4)) => svg("path", { d, stroke: color(id), "stroke-width": width });
  const dot = (at, id, size) => stroke(`M${at} 1h0.01`, id, size);
  function row(kind, marks, except, ...text) {
    const passing = [...running].filter((id) => !except.includes(id)).map((id) => stroke(`M${x(id)} 0V2`, id));
    const width = step * lanes.length;
    const lines = svg("svg", { width, viewBox: `0 0 ${width} 2`, preserveAspectRatio: "none", "aria-hidden": "true" }, passing, marks);
    const element = h(`li.${kind}`, lines, h("div", text));
    element.style.setProperty("--lanes", `${width}px`);
    return element;
  }

  function nodeRow(node) {
    const players = ids(node);
    const middle = players.reduce((sum, id) => sum + x(id), 0) / players.length;
    const arriving = players.filter((id) => running.has(id)).map((id) => stroke(`M${x(id)} 0C${x(id)} 0.7 ${middle} 0.3 ${middle} 1`, id));
    const [first] = players;
    const goesOn = lastNode.get(first) !== node;
    const marks = [arriving, goesOn && stroke(`M${middle} 1V2`, first), dot(middle, first, node.match ? 15 : Math.min(11, step))];
    for (const id of players) running.delete(id);
    if (goesOn) running.add(first);
    const said = [...new Map(node.words.map(({ text }) => [text.toLowerCase(), text])).values()].join(" = ");
    const names = node.words.map(({ player }) => player.username).join(", ");
    return node.match
      ? row("match", marks, players, h("strong", said), " ", h("span.number", `+${node.points}`), h("small", words[node.match]), h("small", names))
      : row("word", marks, players, h("strong", said), " ", h("small", names));
  }

  return h("ol.tree", levels.map(({ number, levelWords, judgeFailed }) => [
    row("level", [], [],
      h("small", number ? `${words.level} ${number}` : words.opening), " ",
      h("strong", levelWords.join(" + ")), judgeFailed && h("small.warn", ` ${words.judgeFailed}`)),
    tree.filter((node) => node.level === number).toSorted((a, b) => x(ids(a)[0]) - x(ids(b)[0])).map(nodeRow),
  ]));
}
