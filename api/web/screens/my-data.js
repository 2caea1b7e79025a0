import { mutate, query } from "../lib/api.js";
import { DATA_EXPORT, downloadData } from "../lib/data-export.js";
import { h } from "../lib/dom.js";
import { action, card, field, form, toast } from "../lib/parts.js";
import { go } from "../lib/router.js";
import { refresh, session } from "../lib/session.js";

async function rename(input) {
  await mutate("changeUsername", "ChangeUsernameInput", input);
  await refresh();
  toast("Your name has changed.");
  go("me");
}

const load = async (after) => (await query(`query($after: String) { viewer { ${DATA_EXPORT} } }`, { after })).viewer.dataExport;

export function myData() {
  const player = session.viewer?.player;
  const heading = h("h1", "Your name and data");
  if (!player) return h(".stack", heading, h("a.button.primary", { href: "#/account/my-data" }, "Sign in"));
  return h(".stack",
    heading,
    card("Change your name",
      h("p.faint", `You are ${player.username}.`, !player.isGuest && " You will sign in with the new name."),
      form(field("New name", "username", { autocomplete: "off", dir: "auto" }), "Change name", rename)),
    card("Download your data",
      h("p.faint", "One file with your account, coins, rounds, guesses, challenges and scores."),
      action("Download", () => downloadData(load, "thinklink-data"))),
  );
}
