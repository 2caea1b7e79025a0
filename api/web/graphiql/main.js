// GraphiQL with a fetcher that carries the tour's token and ids from one step to the next.

const MEMORY = "thinklink.tour";
const memory = JSON.parse(sessionStorage.getItem(MEMORY) ?? "{}");

function remember(value, key) {
  if (key === "token" && value) memory.token = value;
  else if (key === "id" && /^(round|challenge)_/.test(value)) memory[value.split("_")[0]] = value;
  else if (key === "bots") memory.bot = value?.at(-1)?.id;
  else if (value && typeof value === "object") Object.entries(value).forEach(([name, inner]) => remember(inner, name));
  sessionStorage.setItem(MEMORY, JSON.stringify(memory));
}

// Server-sent events carry queries, mutations and subscriptions alike.
function fetcher(request, options) {
  const { token, ...ids } = memory;
  const headers = new Headers({ "Content-Type": "application/json", Accept: "text/event-stream" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  for (const [name, value] of Object.entries(options?.headers ?? {})) headers.set(name, value);
  const body = JSON.stringify({ ...request, variables: { ...ids, ...request.variables } });

  async function stream(signal, emit) {
    const response = await fetch("/graphql", { method: "POST", headers, body, signal });
    if (!response.ok) return emit({ errors: [{ message: await response.text() }] });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (unread + chunk.value).split("\n");
      unread = lines.pop();
      for (const line of lines.filter((each) => each.startsWith("data: {"))) emit(JSON.parse(line.slice(6)));
    }
  }

  return {
    subscribe(observer) {
      const stopping = new AbortController();
      const emit = (result) => {
        if (!result.data?.__schema) remember(result.data);
        observer.next(result);
      };
      stream(stopping.signal, emit).then(
        () => observer.complete(),
        (error) => stopping.signal.aborted || observer.error(error),
      );
      return { unsubscribe: () => stopping.abort() };
    },
  };
}

const defaultQuery = await (await fetch("/web/graphiql/tour.graphql")).text();
const { GraphiQL, React, ReactDOM } = window;
ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultEditorToolsVisibility: false }),
);
