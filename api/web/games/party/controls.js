// What the host can do. Nothing here shows a guess until the host asks for it.

import { mutate, query } from "../../lib/api.js";
import { saveFile } from "../../lib/data-export.js";
import { fill, h, plural } from "../../lib/dom.js";
import { action, form, toast } from "../../lib/parts.js";
import { standingRow } from "./parts.js";

const MISSES = `query($id: ID!) { party(id: $id) { prompt {
  number tiles { rank label } misses { text playerCount acceptedRank } } } }`;

const ONWARD = { LOBBY: "Start", GUESSING: "Turn the board over", REVEAL: "Show the standings" };

export function controls(first) {
  let party = first;
  const act = (name, type, input = {}) => mutate(name, type, { partyId: first.id, ...input });
  const sure = (question, work) => () => confirm(question) && work();
  const [buttons, everyone, ruling] = [h(".row"), h("ol.list"), h(".stack.tight")];
  const players = h("details.card", { ontoggle: drawPlayers }, h("summary", "All players"), everyone);
  const disputes = h("details.card", { ontoggle: () => disputes.open && drawMisses() }, h("summary", "Accept a guess"), ruling);
  const drawn = {};
  const hasChanged = (part, ...state) => drawn[part] !== (drawn[part] = JSON.stringify(state));

  async function download() {
    const reply = await query("query($id: ID!) { party(id: $id) { resultsCsv } }", { id: first.id });
    saveFile(`party-${first.code}.csv`, "text/csv", reply.party.resultsCsv);
  }

  /** Each button acts on the step that it was drawn for, so a double click moves on once. */
  function drawButtons({ phase, step, prompt, promptCount, isPaused, remainingMs }) {
    const isPlaying = !["LOBBY", "FINISHED"].includes(phase);
    const onward = ONWARD[phase] ?? (prompt?.number < promptCount ? "Next prompt" : "Finish");
    const skip = () => act("skipPartyPrompt", "PartyPromptInput", { promptNumber: prompt.number });
    const advance = action(onward, () => act("advanceParty", "AdvancePartyInput", { step }), ".primary");
    advance.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), { capture: true });
    fill(buttons,
      phase !== "FINISHED" && advance,
      remainingMs !== null && action(isPaused ? "Resume" : "Pause", () => act(isPaused ? "resumeParty" : "pauseParty", "PartyInput")),
      isPlaying && action("Skip this prompt", sure("Skip this prompt? Nobody gets points for it.", skip)),
      ["STANDINGS", "FINISHED"].includes(phase) && action("Download the results", download, phase === "FINISHED" ? ".primary" : ""),
      phase === "FINISHED"
        ? h("a.button", { href: "#/party" }, "Host another")
        : action("End the party", sure("End the party for everyone?", () => act("endParty", "PartyInput"))));
  }

  function drawPlayers() {
    const rows = party.standings.map(({ playerId, name, rank, points, isAway }) => ({ playerId, name, rank, points, isAway }));
    if (!players.open || !hasChanged("players", rows, party.closed)) return;
    fill(everyone, rows.map((each) => {
      const remove = sure(`Remove ${each.name}, with their points? They cannot come back.`,
        () => act("removePartyPlayer", "RemovePartyPlayerInput", { playerId: each.playerId }));
      return standingRow(each, each.isAway && h("small", "away"),
        !party.closed && action("Remove", remove, ".plain", { "aria-label": `Remove ${each.name}` }));
    }));
  }

  async function drawMisses() {
    const { prompt } = (await query(MISSES, { id: first.id }).catch((error) => toast(error.message)))?.party ?? {};
    if (!prompt?.misses?.length) return fill(ruling, h("p.faint", "No guess missed at this prompt."));
    const tiles = prompt.tiles.filter(({ label }) => label !== null);
    const countsAs = (rank) => (rank ? `, accepted as ${tiles.find((each) => each.rank === rank)?.label}` : "");
    async function accept({ text, rank }) {
      await act("acceptPartyGuess", "AcceptPartyGuessInput", { promptNumber: prompt.number, text, rank: Number(rank) || null });
      await drawMisses();
    }
    fill(ruling, form([
      h("label", "The guess", h("select", { name: "text" }, prompt.misses.map(({ text, playerCount, acceptedRank }) =>
        h("option", { value: text }, `${text} (${plural(playerCount, "player")}${countsAs(acceptedRank)})`)))),
      h("label", "Counts as", h("select", { name: "rank" },
        tiles.map(({ rank, label }) => h("option", { value: rank }, label)), h("option", { value: "" }, "Nothing: take it back"))),
    ], "Accept for everyone who gave it", accept));
  }

  function draw(now) {
    party = now;
    if (hasChanged("buttons", now.step, now.isPaused)) {
      drawButtons(now);
      disputes.open = false;
    }
    disputes.hidden = now.closed || !now.prompt || !["STANDINGS", "FINISHED"].includes(now.phase);
    drawPlayers();
  }
  return Object.assign(h(".stack.tight.party-controls", buttons, disputes, players), { draw });
}
