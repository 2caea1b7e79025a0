// A game under way. One line to type in serves every level, so a phone's keyboard stays up.

import { Refused } from "../../lib/api.js";
import { countdown } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { lateTyping } from "../../lib/late-typing.js";
import { move } from "../../lib/moves.js";
import { lineForm, wordPair } from "../../lib/parts.js";
import { naming, translating } from "../../lib/room-words.js";

/** `fault` outlives the game, since a word can be too late for its last level. */
export function levels({ room: { id: roomId, levelEndsAt }, words, maxLength, fault, signal }) {
  const [eyebrow, heading] = [h("p.eyebrow"), h("h1.pair", { tabindex: -1 })];
  const verdict = h("p.verdict", { role: "status" });
  const entry = lineForm(words.yourWord, words.send, send, { maxlength: maxLength });
  const tooLate = (word) => fill(fault, naming(words.tooLate, word));
  const endTyping = lateTyping(entry, tooLate);
  // The line stays open at 0:00, as the server may yet give back the time of an outage.
  const clock = countdown(levelEndsAt, signal);
  const reasons = Object.fromEntries(Object.entries(words).filter(([key]) => key === key.toUpperCase()));
  let [level, isOpen] = [null, false];
  entry.prepend(clock);
  signal.addEventListener("abort", endTyping);
  fill(fault);

  async function send(word) {
    const sentAt = level;
    fill(fault);
    try {
      await translating(words, move("submitSyncWord", "SubmitSyncWordInput", { roomId, level, word }, "", { label: word, signal, reasons }));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "LEVEL_CLOSED" || level !== sentAt) return tooLate(word);
      fill(fault, error.message);
      return false;
    }
  }

  function enterLevel(room) {
    fill(eyebrow, room.level ? `${words.level} ${room.level} / ${room.lastLevel} · ${words.linkThese}` : words.opening);
    fill(heading, room.level ? wordPair(room.levelWords) : words.anyWord);
  }

  function draw(room, { matched, score }) {
    const [wasLevel, wasOpen] = [level, isOpen];
    [level, isOpen] = [room.level, !room.judging && !matched];
    if (level !== wasLevel) enterLevel(room);
    if (level !== wasLevel || isOpen !== wasOpen) {
      endTyping().then(() => (entry.hidden = !isOpen));
      entry.hidden &&= !isOpen;
      if (isOpen) entry.input.focus();
    }
    clock.until(room.levelEndsAt);
    const given = room.myWord ? `${room.myWord} ✓ ${words.canChange}` : "";
    const text = matched ? `${words.inSync} +${score}` : room.judging ? words.judging : given;
    if (verdict.textContent !== text) fill(verdict, text).classList.toggle("good", !room.judging);
  }

  const hero = h("section.hero.stack.tight.center", { "aria-live": "polite" }, eyebrow, heading);
  return { parts: [hero, entry, fault, verdict], draw };
}
