// Sixteen words into four named groups, for Inverse and Coalition.

import { fill, h, plural } from "../../lib/dom.js";
import { action } from "../../lib/parts.js";
import { keysHint, wordBoard } from "./board.js";
import { LONGEST_CATEGORY, advice } from "./judge.js";
import { marksIn } from "./verdicts.js";

const SIDE = 4;

export const SORTING = "words attemptsLeft solved";

export function sorting(state, mutation) {
  // Minutes of work can be in a draft, so every tab shares it. A game's next play writes over it.
  const draftKey = `thinklink.sort.${state.play.game}`;
  const groups = storedDraft() ?? Array.from({ length: SIDE }, () => ({ category: "", words: [] }));
  const isFull = (group) => group.words.length === SIDE;
  const isDone = (group) => isFull(group) && group.category.trim();
  let active = 0;

  const board = wordBoard("The words", { pick, input: () => rows[active].input });
  const rows = groups.map(groupRow);
  const left = h("p.faint");
  const submit = action("Ask the judge", send, ".primary");

  function storedDraft() {
    const draft = JSON.parse(localStorage.getItem(draftKey));
    return draft?.playId === state.play.id ? draft.groups : null;
  }

  function saveDraft() {
    localStorage.setItem(draftKey, JSON.stringify({ playId: state.play.id, groups }));
    draw();
  }

  function followOtherTab({ key }) {
    if (key !== draftKey) return;
    storedDraft()?.forEach((group, index) => (rows[index].input.value = Object.assign(groups[index], group).category));
    draw();
  }
  addEventListener("storage", followOtherTab, { signal: state.signal });

  function groupRow(group, index) {
    const name = `Group ${index + 1}`;
    const input = h("input", {
      "aria-label": `${name}: category`, placeholder: "What do they share?", value: group.category, maxlength: LONGEST_CATEGORY,
      autocomplete: "off", autocapitalize: "none", enterkeyhint: "next",
      onfocus: () => activate(index),
      oninput: () => ((group.category = input.value), saveDraft()),
      onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), goOn()),
    });
    board.above(input);
    const swatch = h("button.token", { type: "button", "aria-label": name, "data-mark": index + 1, onclick: () => activate(index) }, index + 1);
    const members = h("small");
    return Object.assign(h("li", swatch, input, members), { swatch, input, members });
  }

  function activate(index) {
    active = index;
    draw();
  }

  function pick(word) {
    const home = groups.findIndex(({ words }) => words.includes(word));
    if (home >= 0) groups[home].words = groups[home].words.filter((each) => each !== word);
    // Taking a word out of a full group leaves a gap there, which the next word should fill.
    if (isFull(groups[active])) active = home >= 0 ? home : groups.findIndex((group) => !isFull(group));
    if (home < 0) groups[active].words.push(word);
    saveDraft();
  }

  /** To whatever is still missing, or else to the judge. */
  function goOn() {
    if (groups.every(isDone)) return submit.click();
    if (isDone(groups[active])) activate(groups.findIndex((group) => !isDone(group)));
    if (isFull(groups[active])) rows[active].input.focus();
    else board.enter();
  }

  async function send() {
    const gap = groups.findIndex((group) => !isDone(group));
    if (gap >= 0) state.say(`Group ${gap + 1} needs ${isFull(groups[gap]) ? "a name" : `${SIDE} words`}.`);
    else await state.move(mutation, "SortInput", { groups: structuredClone(groups) }, { label: "Your sort" });
    state.messages.scrollIntoView({ block: "nearest" });
  }

  function look(word) {
    const index = groups.findIndex(({ words }) => words.includes(word));
    if (index < 0) return { isPicked: false };
    const judged = state.play.verdicts.filter(({ category }) => category === groups[index].category.trim().toLowerCase());
    const fault = marksIn(judged).get(word);
    const note = `group ${index + 1}${fault ? `, ${fault.note}` : ""}`;
    return { isPicked: true, mark: index + 1, badge: fault?.badge ?? index + 1, note };
  }

  function draw() {
    fill(left, `Four groups of four. ${plural(state.play.attemptsLeft, "attempt")} left.`);
    board.draw(state.play.words, look);
    rows.forEach(({ swatch, members }, index) => {
      swatch.ariaPressed = index === active;
      fill(members, groups[index].words.join(", ") || "No words yet");
    });
  }

  const keys = keysHint("Arrow keys move, Space picks. Start typing to name the group, and Enter goes on to the next.");
  return { parts: [left, board, h("ol.sorts", rows), submit, state.messages, advice(state.judge), keys], draw };
}
