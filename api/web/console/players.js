import { h } from "../lib/dom.js";

export async function players() {
  return h("h1", "players");
}
