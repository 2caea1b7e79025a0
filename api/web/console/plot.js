// A line plot by day. Lines differ in dashes as well as colour, and the page has the same figures as a table.

import { h, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [480, 190, 46, 10, 12, 26];

const compact = new Intl.NumberFormat([], { notation: "compact", maximumFractionDigits: 1 }).format;

/** The least round number that is no smaller, and whose half is whole. */
function roundedUp(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return [2, 4, 6, 8, 10].map((step) => step * unit).find((top) => top >= most);
}

/** `lines` maps each of one or two names to a function from a day to its value, or to null for a gap. */
export function plot(title, days, lines, { format = compact, top } = {}) {
  const series = Object.entries(lines).map(([name, value]) => ({ name, values: days.map(value) }));
  top ??= roundedUp(Math.max(...series.flatMap((each) => each.values)));
  const x = (index) => LEFT + ((WIDTH - LEFT - RIGHT) * index) / Math.max(days.length - 1, 1);
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * value) / top;

  const grid = [0, top / 2, top].map((value) => [
    svg("line", { class: "grid", x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, format(value))]);
  const dates = [
    svg("text", { x: LEFT, y: HEIGHT - 6 }, days[0].day),
    svg("text", { x: WIDTH - RIGHT, y: HEIGHT - 6, "text-anchor": "end" }, days.at(-1).day)];
  const drawn = series.map(({ name, values }, number) => svg("g", { class: `line-${number}` },
    svg("path", { d: values.map((value, at) => (value === null ? "" : `${values[at - 1] == null ? "M" : "L"}${x(at)} ${y(value)}`)).join("") }),
    values.map((value, at) => value !== null &&
      svg("circle", { cx: x(at), cy: y(value), r: days.length > 40 ? 1.2 : 2.5 }, svg("title", `${days[at].day}, ${name}: ${format(value)}`)))));
  const legend = series.map(({ name }, number) =>
    h("span", svg("svg", { class: `line-${number}`, width: 26, height: 8, "aria-hidden": "true" }, svg("path", { d: "M0 4H26" })), " ", name));

  const label = `${title}, ${days[0].day} to ${days.at(-1).day}. ${series.map((each) => summary(each, format)).join(" ")}`;
  return h("section.card.plot", h("h2", title),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, grid, dates, drawn),
    h("p.legend", legend));
}

function summary({ name, values }, format) {
  const known = values.filter((value) => value !== null);
  if (!known.length) return `${name}: no figures yet.`;
  return `${name}: between ${format(Math.min(...known))} and ${format(Math.max(...known))}, and last ${format(known.at(-1))}.`;
}
