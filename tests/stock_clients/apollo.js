// Apollo with its default cache and no policy: what a watched query shows follows the server.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { filter, firstValueFrom, lastValueFrom, timeout } from "rxjs";
import WebSocket from "ws";
import { guest, recorder, url, warnings } from "./shared.js";

const [me, rival] = [await guest(), await guest()];
const { sent, fetch } = recorder();
const socket = createClient({ url: url.replace("http", "ws"), webSocketImpl: WebSocket, connectionParams: me.headers });
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const client = new ApolloClient({
  cache: new InMemoryCache(),
  link: ApolloLink.split(
    ({ operationType }) => operationType === "subscription",
    new GraphQLWsLink(socket),
    new PersistedQueryLink({ sha256, useGETForHashedQueries: true }).concat(
      new HttpLink({ uri: url, headers: me.headers, fetch }),
    ),
  ),
});

const mutate = async (text, variables) => Object.values((await client.mutate({ mutation: gql(text), variables })).data)[0];
const subscribe = (text, variables) => client.subscribe({ query: gql(text), variables });

// Once it has loaded, only the cache feeds it, so that no refetch can hide a stale value.
async function watch(text, variables) {
  await client.query({ query: gql(text), variables, fetchPolicy: "network-only" });
  const watched = client.watchQuery({ query: gql(text), variables, fetchPolicy: "cache-only" });
  watched.subscribe(() => {});
  const late = () => assert.fail(`${text} is stale: ${JSON.stringify(watched.getCurrentResult().data)}`);
  return (isRight) =>
    firstValueFrom(watched.pipe(filter(({ data }) => data && isRight(Object.values(data)[0])), timeout({ first: 15_000, with: late })));
}

// Persisted queries.
const viewerShows = await watch("{ viewer { id wallet activeRound { id } syncRoom { id } } }");
await watch("{ viewer { id wallet activeRound { id } syncRoom { id } } }");
assert.deepEqual(sent, ["GET hash", "POST text", "GET hash"]);

// A mutation updates the wallet, and a second selection of a result loses nothing of the first.
const { round } = await mutate("mutation { startRound { round { id } viewer { id wallet activeRound { id } } } }");
await viewerShows((viewer) => viewer.wallet === 900 && viewer.activeRound?.id === round.id);
const roundShows = await watch("query($id: ID!) { round(id: $id) { id status result { id ending } } }", round);
const QUIT = "mutation($id: ID!) { quitRound(input: { roundId: $id }) { round { id status result { id ending } } } }";
await mutate(QUIT, round);
await watch("query($id: ID!) { round(id: $id) { id result { id grossPayout } } }", round);
await roundShows((shown) => shown.status === "ENDED" && shown.result.ending === "QUIT");

// An event updates the inbox, and the wallet that the rival's accept has charged.
const INBOX = "id active { id myRound { id } }";
const inboxShows = await watch(`{ viewer { id inbox { ${INBOX} } } }`);
const inbox = subscribe(`subscription { inbox { ${INBOX} viewer { id wallet } } }`).subscribe(() => {});
const { challenge } = await mutate("mutation($id: ID) { createChallenge(input: { opponentId: $id }) { challenge { id } } }", { id: rival.id });
const ids = { id: challenge.id };
const accepted = await rival.send("mutation($id: ID!) { acceptChallenge(input: { challengeId: $id }) { challenge { myRound { id } } } }", ids);
const { data } = await inboxShows((viewer) => viewer.inbox.active.length === 1);
await viewerShows((viewer) => viewer.wallet === 800);
inbox.unsubscribe();

// Events update a challenge, to the last.
const BARS = "id status opponent { id finished }";
const RESULT = "result { id outcome initiator { id coverage } }";
const challengeShows = await watch(`query($id: ID!) { challenge(id: $id) { id status progress { ${BARS} } ${RESULT} } }`, ids);
const ended = lastValueFrom(subscribe(`subscription($id: ID!) { challengeProgress(challengeId: $id) { ${BARS} challenge { id status ${RESULT} } } }`, ids));
await rival.send(QUIT, accepted.challenge.myRound);
await challengeShows((shown) => shown.status === "ACTIVE" && shown.progress.opponent.finished);
await me.send(QUIT, { id: data.viewer.inbox.active[0].myRound.id });
await ended;
await challengeShows((shown) => shown.status === "COMPLETED" && shown.progress.status === "COMPLETED" && shown.result.outcome === "TIED");

// A room reaches the viewer, and its events reach the screen.
const { room } = await mutate("mutation { createSyncRoom { room { id code } viewer { id syncRoom { id } } } }");
await viewerShows((viewer) => viewer.syncRoom?.id === room.id);
const SEATS = "id seats { player { id } }";
const roomShows = await watch(`query($id: ID!) { syncRoom(id: $id) { ${SEATS} } }`, { id: room.id });
const seats = subscribe(`subscription($id: ID!) { syncRoom(roomId: $id) { ${SEATS} } }`, { id: room.id }).subscribe(() => {});
await rival.send("mutation($code: String!) { joinSyncRoom(input: { code: $code }) { room { id } } }", { code: room.code });
await roomShows((shown) => shown.seats.length === 2);
seats.unsubscribe();

// So does a play.
const PLAY = "viewer { id categoryPlay(game: BRIDGE) { id status } }";
const playShows = await watch(`{ ${PLAY} }`);
const { play } = await mutate(`mutation { startCategoryGame(input: { game: BRIDGE }) { play { id } ${PLAY} } }`);
await playShows((viewer) => viewer.categoryPlay?.status === "PLAYING");
await mutate("mutation($id: ID!) { quitCategoryGame(input: { playId: $id }) { play { id status } } }", { id: play.id });
await playShows((viewer) => viewer.categoryPlay.status === "FINISHED");

assert.deepEqual(warnings, []);
client.stop();
await socket.dispose();
