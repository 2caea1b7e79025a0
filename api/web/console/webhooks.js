import { h } from "../lib/dom.js";

export async function webhooks() {
  return h("h1", "webhooks");
}
