import { h } from "../lib/dom.js";

export async function content() {
  return h("h1", "content");
}
