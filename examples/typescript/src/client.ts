import { Client, fetchExchange, subscriptionExchange } from "@urql/core";
import type { AnyVariables, TypedDocumentNode } from "@urql/core";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

/** Queries and mutations go over HTTP, and subscriptions over a socket. */
export function connect(url: string, token?: string) {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  const socket = createClient({
    url: url.replace(/^http/, "ws"),
    connectionParams: headers,
    webSocketImpl: WebSocket, // leave this out in a browser
  });
  const urql = new Client({
    url,
    fetchOptions: { headers },
    exchanges: [
      fetchExchange,
      subscriptionExchange({
        forwardSubscription: (request) => ({
          subscribe: (sink) => ({
            unsubscribe: socket.subscribe({ ...request, query: request.query ?? "" }, sink),
          }),
        }),
      }),
    ],
  });

  async function mutate<Data, Variables extends AnyVariables>(
    document: TypedDocumentNode<Data, Variables>,
    variables: Variables,
  ) {
    const { data, error } = await urql.mutation(document, variables);
    if (!data) throw error;
    return data;
  }

  return { urql, mutate };
}
