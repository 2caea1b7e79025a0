import { h } from "../../lib/dom.js";
import { card } from "../../lib/parts.js";
import { phone } from "./phone.js";
import { projector } from "./projector.js";
import { PITCH, setup } from "./setup.js";

export const screens = { party };
export const leaderboards = () => ({});

export const homeCard = () =>
  card("Party", h("p.faint", PITCH), h("a.button", { href: "#/party" }, "Host a party"));

/** party/new/PACK_ID sets one up, party/screen/PARTY_ID is the host's, and party/CODE a player's. */
function party(signal, part = "new", id) {
  if (part === "new") return setup(id);
  return part === "screen" ? projector(signal, id) : phone(signal, part.toUpperCase());
}
