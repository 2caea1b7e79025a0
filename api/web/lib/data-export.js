// Saves a player's data as a file, for the player and for the console alike.

import { h } from "./dom.js";
import { PAGE } from "./parts.js";

const KEPT_MS = 60_000;

export const DATA_EXPORT = `dataExport(first: 100, after: $after) { nodes { kind data } ${PAGE} }`;

/** `load(after)` gives a page of DATA_EXPORT. */
export async function downloadData(load, name) {
  const byKind = {};
  let pageInfo = { hasNextPage: true, endCursor: null };
  while (pageInfo.hasNextPage) {
    const page = await load(pageInfo.endCursor);
    for (const { kind, data } of page.nodes) (byKind[kind] ??= []).push(data);
    pageInfo = page.pageInfo;
  }
  saveFile(`${name}.json`, "application/json", JSON.stringify(byKind, null, 2));
}

export function saveFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
