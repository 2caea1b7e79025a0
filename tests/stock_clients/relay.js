// Compiles a @connection for every connection that the server has, then pages through one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildClientSchema, getIntrospectionQuery, isObjectType, printSchema } from "graphql";
import compiler from "relay-compiler";
import Relay from "relay-runtime";
import { guest, url, warnings } from "./shared.js";

const folder = process.argv[3];
const me = await guest();
const schema = buildClientSchema({ __schema: await me.send(getIntrospectionQuery()) });

const connections = Object.values(schema.getTypeMap()).filter(isObjectType).flatMap((type) =>
  Object.values(type.getFields()).filter((field) => /Connection!?$/.test(field.type)).map(({ name, args }) => {
    const search = args.some((each) => each.name === "search") ? 'search: "a"' : "";
    return `fragment app_${type}_${name} on ${type} {
      ${name}(first: 2 ${search}) @connection(key: "${type}_${name}") { edges { node { __typename } } }
    }`;
  }),
);
assert.ok(connections.length >= 10);

// Relay asks for every id by itself, and complains if two types share one.
const history = `query appQuery($after: String) {
  rules { entryCost }
  viewer {
    inbox { active { status } }
    player { statistics { roundsPlayed } }
    rounds(first: 1, after: $after) @connection(key: "app_rounds") {
      edges { node { rules { entryCost } result { ending crowd { people } } } }
      pageInfo { hasNextPage endCursor }
    }
  }
}`;

mkdirSync(`${folder}/src`, { recursive: true });
writeFileSync(`${folder}/schema.graphql`, printSchema(schema));
writeFileSync(`${folder}/src/app.js`, [...connections, history].map((each) => `graphql\`${each}\`;\n`).join(""));
const config = { src: "src", schema: "schema.graphql", language: "javascript", eagerEsModules: false };
writeFileSync(`${folder}/relay.config.json`, JSON.stringify(config));
execFileSync(compiler, ["--noWatchman"], { cwd: folder, stdio: "inherit" });

for (let played = 0; played < 2; played++) {
  const { round } = await me.send("mutation { startRound { round { id } } }");
  await me.send("mutation($id: ID!) { quitRound(input: { roundId: $id }) { round { id } } }", round);
}

const query = createRequire(import.meta.url)(`${folder}/src/__generated__/appQuery.graphql.js`);
const network = Relay.Network.create(async ({ text }, variables) => {
  const headers = { ...me.headers, "Content-Type": "application/json" };
  return (await fetch(url, { method: "POST", headers, body: JSON.stringify({ query: text, variables }) })).json();
});
const log = (event) => event.name === "idCollision.typename" && warnings.push(event);
const environment = new Relay.Environment({ network, log, store: new Relay.Store(new Relay.RecordSource()) });
const rounds = async (after) => (await Relay.fetchQuery(environment, query, { after }).toPromise()).viewer.rounds;

const first = await rounds(null);
const both = await rounds(first.pageInfo.endCursor);
assert.deepEqual([first, both].map((page) => [page.edges.length, page.pageInfo.hasNextPage]), [[1, true], [2, false]]);
assert.deepEqual(warnings, []);
process.exit(); // Relay's timers would keep it waiting
