import { h } from "../lib/dom.js";

export async function stats() {
  return h("h1", "stats");
}
