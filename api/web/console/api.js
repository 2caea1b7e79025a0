// The operator schema. The key lasts as long as the tab, and is never a cookie.

import { Refused } from "../lib/api.js";

const KEY = "thinklink.operator-key";

export const key = {
  get: () => sessionStorage.getItem(KEY),
  set: (value) => (value ? sessionStorage.setItem(KEY, value) : sessionStorage.removeItem(KEY)),
};

export async function ask(query, variables = {}) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${encodeURIComponent(key.get())}` };
  const { data, errors } = await fetch("/operator/graphql", { method: "POST", headers, body: JSON.stringify({ query, variables }) })
    .then((response) => response.json())
    .catch(() => ({ errors: [{ message: "The server did not answer. Look before you try again." }] }));
  if (errors) throw new Refused({ code: errors[0].extensions?.code, message: errors[0].message });
  return data;
}
