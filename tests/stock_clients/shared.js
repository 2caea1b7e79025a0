// What the clients' scripts share. Each takes the server's address, and fails by throwing.
export const url = process.argv[2];

export const warnings = [];
console.warn = console.error = (...parts) => warnings.push(parts.join(" "));

// A rival who needs no client library.
export async function guest() {
  const headers = { "Content-Type": "application/json" };
  async function send(query, variables) {
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
    const { data, errors } = await response.json();
    if (errors) throw new Error(JSON.stringify(errors));
    return Object.values(data)[0];
  }
  const { token, viewer } = await send("mutation { signInAsGuest { token viewer { player { id } } } }");
  headers.Authorization = `Bearer ${token}`;
  return { send, id: viewer.player.id, headers: { Authorization: headers.Authorization } };
}

// A fetch that notes each request's method, and whether it held the document or only a hash.
export function recorder() {
  const sent = [];
  const recording = (address, options) => {
    const hasText = options.body ? "query" in JSON.parse(options.body) : new URL(address).searchParams.has("query");
    sent.push(`${options.method} ${hasText ? "text" : "hash"}`);
    return fetch(address, options);
  };
  return { sent, fetch: recording };
}
