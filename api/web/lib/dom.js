// Elements are built from nodes and strings, never from markup, so a player's text stays text.

/** h("button.primary", {onclick}, "Play"). Empty children are dropped. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return furnish(document.createElement(tag || "div"), classes, content);
}

export function svg(tag, ...content) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), [], content);
}

function furnish(element, classes, content) {
  element.classList.add(...classes.filter(Boolean));
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...content);
}

export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...shown);
  return element;
}

/** Plays an element's animation class again. */
export function replay(element, name) {
  element.classList.remove(name);
  element.getBoundingClientRect();
  element.classList.add(name);
}

export const percent = (share) => `${Math.round(share * 100)}%`;
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const duration = (seconds) => (seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute"));
