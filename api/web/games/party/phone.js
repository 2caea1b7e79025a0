// A player's phone, from giving a name to the final standings.

import { Refused, mutate, query } from "../../lib/api.js";
import { fill, h, plural, replay } from "../../lib/dom.js";
import { move } from "../../lib/moves.js";
import { field, form, lineForm } from "../../lib/parts.js";
import { outside } from "../../lib/room-door.js";
import { RoomFrame } from "../../lib/room.js";
import { show } from "../../lib/router.js";
import { ensurePlayer, session } from "../../lib/session.js";
import { strikeMarks } from "../thinklink/board.js";
import { GUESS, VERDICTS } from "../thinklink/round.js";
import { PARTY, PROMPT, WORDS, board, heading, partyClock, pathOf, promptHeading, standingRow } from "./parts.js";

const STANDING = "playerId name rank points promptPoints";
const TURN = "points strikes isFinished guesses { text outcome ideas { label share rank } }";
const FIELDS = `${PARTY} prompt { ${PROMPT} myTurn { ${TURN} } } me { ${STANDING} } standings(first: 5) { ${STANDING} }`;
const WATCH = `subscription($id: ID!) { party(partyId: $id) { ${FIELDS} } }`;

const GAME = { title: "Parties", path: "party" };
const leave = (partyId) => mutate("leaveParty", "PartyInput", { partyId });

/** A reload asks for no code, so it works after the party has closed, and whatever others at this address have tried. */
export async function phone(signal, code) {
  const own = session.viewer && (await query(`{ viewer { party { ${FIELDS} } } }`)).viewer?.party;
  if (own?.code === code && own.me) return inside(signal, own);
  const { gameOfCode } = await query("query($code: String!) { gameOfCode(code: $code) }", { code });
  if (gameOfCode !== "PARTY") return outside(GAME, WORDS, "There is no such party, or it has closed.");

  async function join({ name }) {
    await ensurePlayer();
    await mutate("joinParty", "JoinPartyInput", { code, name });
    await show();
  }
  const player = session.viewer?.player;
  const name = { autofocus: true, autocomplete: "nickname", autocapitalize: "words", dir: "auto", maxlength: 32, value: player?.isGuest === false && player.username };
  return h(".stack",
    heading(`Party ${code}`, "What is your name?"),
    h(".card", form(field("Your name", "name", name), "Join", join)),
    own?.code === code && h("a.button", { href: `#/${pathOf(own)}` }, "Back to the big screen"));
}

function inside(signal, first) {
  const frame = new RoomFrame(signal, first.isHost ? GAME : { ...GAME, leave }, WORDS, first);
  function draw(party) {
    const build = { LOBBY: lobby, GUESSING: guessing, REVEAL: reveal }[party.phase] ?? standings;
    const scene = frame.scene(party.step, (ending) => build(party, ending));
    scene.draw(party);
  }
  draw(first);
  frame.follow(WATCH, (data) => data.party.me && draw(data.party));
  return frame.element;
}

function lobby({ code, me }) {
  const count = h("p.center.faint");
  return {
    parts: [heading(`Party ${code}`, ["You are in, ", h("bdi", me.name)], h("p", "Watch the big screen. The host will start.")), count],
    draw: ({ playerCount }) => fill(count, `${plural(playerCount, "player")} so far`),
  };
}

const foundIn = (turn) => turn.guesses.flatMap(({ ideas }) => ideas);

const chips = (turn) => turn.guesses.toReversed().map(({ text, outcome }) =>
  h(`li.${VERDICTS[outcome][0]}`, text, h("span.unseen", `, ${outcome.replace("_", " ").toLowerCase()}`)));

function guessing(first, signal) {
  const { number, maxStrikes } = first.prompt;
  const [clock, tiles] = [partyClock(signal), board(first.prompt)];
  const [points, strikes, state] = [h("span.number.grow"), h("span"), h("p.note", { role: "status" })];
  const [verdict, tried] = [h("p.verdict", { role: "status" }), h("ul.chips", { "aria-label": "Your guesses" })];
  const entry = lineForm("Your guess", "Guess", guess, { maxlength: session.rules.maxLength });
  let [party, turn] = [first, first.prompt.myTurn];

  async function guess(text) {
    const input = { partyId: first.id, promptNumber: number, text };
    try {
      const played = await move("submitPartyGuess", "SubmitPartyGuessInput", input, `guess { ${GUESS} } turn { ${TURN} }`, { label: text, signal });
      const [tone, wording] = VERDICTS[played.guess.outcome];
      const { readAs, outcome } = played.guess;
      fill(verdict, h(`span.${tone}`, readAs && `Read as “${readAs}”. `, wording(played.guess, { ...played.turn, rules: { maxStrikes } })));
      if (outcome === "STRIKE") replay(entry, "shaken");
      drawTurn(played.turn);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(verdict, h("span.warn", error.message));
      return false;
    }
  }

  function drawTurn(now) {
    if (now.guesses.length >= turn.guesses.length) turn = now; // or it was overtaken on its way
    fill(points, plural(turn.points, "point"));
    fill(strikes, strikeMarks(turn.strikes, maxStrikes));
    fill(tried, chips(turn));
    tiles.draw(party, foundIn(turn));
    entry.input.disabled = entry.button.disabled = turn.isFinished;
    const news = party.isPaused ? "The host has paused the party." : turn.isFinished && "That is your turn. Wait for the board.";
    if (state.textContent !== (news || "")) fill(state, news);
    state.hidden = !news;
  }

  queueMicrotask(() => entry.input.focus({ preventScroll: true }));
  return {
    parts: [promptHeading(first), h(".row.nowrap", points, strikes, clock), entry, state, verdict, tiles, tried],
    draw(now) {
      party = now;
      clock.draw(now);
      drawTurn(now.prompt.myTurn);
    },
  };
}

function reveal(first) {
  const tiles = board(first.prompt);
  return { parts: [promptHeading(first), tiles], draw: (party) => tiles.draw(party, foundIn(party.prompt.myTurn)) };
}

function standings(first) {
  const [place, best, tried] = [h("p"), h("ol.list"), h("ul.chips", { "aria-label": "Your guesses" })];
  const tiles = first.prompt && board(first.prompt);
  const isFinal = first.phase === "FINISHED";
  return {
    parts: [
      heading(isFinal ? "The party is over" : `After prompt ${first.prompt.number} of ${first.promptCount}`, isFinal ? "Final standings" : "Standings", place),
      h(".card", best), tiles && [h("h2", first.prompt.text), tiles, tried],
    ],
    draw(party) {
      const { me, prompt } = party;
      fill(place, `You are number ${me.rank} of ${party.playerCount}, with ${plural(me.points, "point")}.`);
      const isMe = ({ playerId }) => playerId === me.playerId;
      const shown = party.standings.some(isMe) ? party.standings : [...party.standings, me];
      fill(best, shown.map((each) => Object.assign(standingRow(each), { className: isMe(each) ? "mine" : "" })));
      tiles?.draw(party, foundIn(prompt.myTurn));
      if (tiles) fill(tried, chips(prompt.myTurn));
    },
  };
}
