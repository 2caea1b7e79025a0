import { h } from "../lib/dom.js";

export async function inbox() {
  return h("h1", "inbox");
}
