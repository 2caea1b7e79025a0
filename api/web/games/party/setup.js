// The host's choices.

import { mutate, query } from "../../lib/api.js";
import { codeBox } from "../../lib/code-box.js";
import { duration, h, plural } from "../../lib/dom.js";
import { field, form } from "../../lib/parts.js";
import { go } from "../../lib/router.js";
import { ensurePlayer } from "../../lib/session.js";
import { isOnThisComputer, localhostNote } from "./joining.js";
import { pathOf } from "./parts.js";

export const PITCH = "Up to 100 phones and one big screen. Everyone plays the same prompt at once, for points.";

const SECONDS = [20, 30, 45, 60, 90, 120, 180, 300];
const PACK = "id name promptCount";
const CHOICES = `query($id: ID!) { chosen: node(id: $id) { ... on Pack { ${PACK} } }
  packs(first: 100) { nodes { ${PACK} } } viewer { party { id code phase isHost } } }`;

export async function setup(packId) {
  const { chosen, packs, viewer } = await query(CHOICES, { id: packId ?? "" });
  if (packId && !chosen?.id) throw new Error("There is no such pack. Ask its owner for the link.");
  const listed = chosen?.id ? [chosen, ...packs.nodes.filter(({ id }) => id !== chosen.id)] : packs.nodes;
  const last = viewer?.party;

  async function create({ pack, prompts, seconds }) {
    await ensurePlayer();
    const input = { packId: pack || null, promptCount: Number(prompts), seconds: Number(seconds) };
    go(pathOf((await mutate("createParty", "CreatePartyInput", input, "party { id isHost }")).party));
  }

  return h(".stack",
    h("section.hero.stack.tight", h("h1", "Host a party"), h("p", PITCH)),
    last && h("a.button", { href: `#/${pathOf(last)}` }, last.phase === "FINISHED" ? "Results of your last party" : "Back to your party"),
    isOnThisComputer() && localhostNote("Then open ThinkLink at this computer’s network address, or give that address on the next screen."),
    h(".card", form([
      h("label", "Pack", h("select", { name: "pack" },
        listed.map(({ id, name, promptCount }) => h("option", { value: id }, `${name} (${plural(promptCount, "prompt")})`)),
        listed.length !== 1 && h("option", { value: "" }, "Every public pack"))),
      h("small", "For a private pack, open its link and host from there."),
      field("Prompts", "prompts", { type: "number", min: 1, max: 30, value: 5 }),
      h("label", "Time for each", h("select", { name: "seconds" },
        SECONDS.map((value) => h("option", { value, selected: value === 60 }, duration(value))))),
    ], "Open the party", create)),
    h(".card", codeBox("Joining one? Its code")));
}
