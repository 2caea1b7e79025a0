import { mutate, query } from "../../lib/api.js";
import { codeBox } from "../../lib/code-box.js";
import { h } from "../../lib/dom.js";
import { card, form } from "../../lib/parts.js";
import { becomeGuest, nameField } from "../../lib/room-door.js";
import { LANGUAGES, translating } from "../../lib/room-words.js";
import { go } from "../../lib/router.js";
import { leaveRoom, room } from "./room.js";
import { SCORING, scoring } from "./scoring.js";
import { preferredLanguage, wordsIn } from "./translations.js";

export const screens = { sync, room };
export const leaderboards = () => ({});

export function homeCard() {
  const language = preferredLanguage();
  const words = wordsIn(language);
  return h("div", { lang: language },
    card("Sync Think", h("p.faint", words.pitch), h("a.button", { href: "#/sync" }, words.start)));
}

async function sync(_signal, chosen) {
  const language = LANGUAGES.includes(chosen) ? chosen : preferredLanguage();
  const words = wordsIn(language);
  const { syncRules, viewer } = await query(
    `{ syncRules { languages { code name } ${SCORING} } viewer { syncRoom { id code } } }`);

  async function create({ synonyms, username }) {
    await becomeGuest(username, words);
    const input = { language, synonyms: Boolean(synonyms) };
    const created = await translating(words, mutate("createSyncRoom", "CreateSyncRoomInput", input, "room { code }"));
    await leaveRoom(viewer?.syncRoom);
    go(`room/${created.room.code}`);
  }

  const picker = h("select", { autofocus: Boolean(chosen), onchange: () => go(`sync/${picker.value}`, { replace: true }) },
    syncRules.languages.map(({ code, name }) => h("option", { value: code, lang: code, selected: code === language }, name)));
  return h(".stack", { lang: language },
    h("section.hero.stack.tight", h("h1", "Sync Think"), h("p", words.pitch)),
    viewer?.syncRoom && h("a.button", { href: `#/room/${viewer.syncRoom.code}` }, words.back),
    h(".card", form(
      [h("label", words.language, picker),
        !viewer && nameField(words),
        syncRules.synonymsAvailable && h("label.row", h("input", { type: "checkbox", name: "synonyms" }), words.synonyms)],
      words.create, create)),
    h(".card", codeBox(words.code, words.join, words.unknownCode)),
    scoring(syncRules, words, { open: true }),
  );
}
