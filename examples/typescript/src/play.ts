// Two guests race on one prompt while we watch their bars.

import { randomUUID } from "node:crypto";
import { connect } from "./client.js";
import { graphql } from "./gql/index.js";

const url = process.argv[2] ?? "http://127.0.0.1:8000/graphql";

const SignIn = graphql(`
  mutation SignIn { signInAsGuest { token viewer { player { id } } userErrors { message } } }
`);
const Offer = graphql(`
  mutation Offer($opponent: ID!, $key: String!) {
    createChallenge(input: { opponentId: $opponent, idempotencyKey: $key }) {
      challenge { id }
      userErrors { message }
    }
  }
`);
const Accept = graphql(`
  mutation Accept($challenge: ID!) {
    acceptChallenge(input: { challengeId: $challenge }) {
      challenge { prompt { text } }
      userErrors { message }
    }
  }
`);
const Guess = graphql(`
  mutation Guess($round: ID!, $text: String!, $key: String!) {
    submitGuess(input: { roundId: $round, text: $text, idempotencyKey: $key }) {
      guess { outcome }
      round { status }
      userErrors { message }
    }
  }
`);
const Quit = graphql(`
  mutation Quit($round: ID!) { quitRound(input: { roundId: $round }) { round { status } } }
`);
const Look = graphql(`
  query Look($challenge: ID!) { challenge(id: $challenge) { myRound { id } result { outcome } } }
`);
const Bars = graphql(`
  subscription Bars($challenge: ID!) {
    challengeProgress(challengeId: $challenge) {
      status
      initiator { coverage }
      opponent { coverage }
    }
  }
`);

/** A refusal is data in the payload, beside a null. */
function required<T>(value: T | null | undefined, refusals: { message: string }[] = []): T {
  if (value == null) throw new Error(refusals[0]?.message ?? "Not found.");
  return value;
}

async function newPlayer() {
  const { token, viewer, userErrors } = (await connect(url).mutate(SignIn, {})).signInAsGuest;
  return { id: required(viewer, userErrors).player.id, ...connect(url, required(token)) };
}

const [ada, bo] = [await newPlayer(), await newPlayer()];
const offered = (await ada.mutate(Offer, { opponent: bo.id, key: randomUUID() })).createChallenge;
const challenge = required(offered.challenge, offered.userErrors).id;

const bar = (coverage = 0) => "█".repeat(Math.round(coverage * 20)).padEnd(20, "·");

// The current state comes first, so once it has arrived nothing can be missed.
const watching = new Promise<{ completed: Promise<void> }>((begin, fail) => {
  const completed = new Promise<void>((complete) => {
    ada.urql.subscription(Bars, { challenge }).subscribe(({ data, error }) => {
      if (!data) return fail(error);
      const { status, initiator, opponent } = data.challengeProgress;
      console.log(`Ada ${bar(initiator.coverage)}  Bo ${bar(opponent?.coverage)}  ${status}`);
      begin({ completed });
      if (status === "COMPLETED") complete();
    });
  });
});
const { completed } = await watching;

const accepted = (await bo.mutate(Accept, { challenge })).acceptChallenge;
console.log(required(accepted.challenge?.prompt, accepted.userErrors).text);

const look = async (player: typeof ada) =>
  required((await player.urql.query(Look, { challenge })).data?.challenge);

async function play(player: typeof ada, texts: string[]) {
  const round = required((await look(player)).myRound).id;
  for (const text of texts) {
    const played = (await player.mutate(Guess, { round, text, key: randomUUID() })).submitGuess;
    console.log(`  ${text}: ${played.guess?.outcome ?? played.userErrors[0]?.message}`);
    if (played.round?.status === "ENDED") return;
  }
  await player.mutate(Quit, { round });
}

await Promise.all([play(ada, ["keys", "phone", "food", "money"]), play(bo, ["water", "wallet", "dog"])]);
await completed;
console.log(`Ada: ${required((await look(ada)).result).outcome}`);
