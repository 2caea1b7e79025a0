import { mutate } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { action, card, field, form, toast } from "../lib/parts.js";
import { go, here, show } from "../lib/router.js";
import { adopt, session } from "../lib/session.js";

const name = () => field("Name", "username", { autocomplete: "username", dir: "auto" });
const password = (label, key, autocomplete) => field(label, key, { type: "password", autocomplete });

/** For the mutations that end with a new token, or with none. */
const switching = (mutation, inputType, done) => async (input) => {
  if (session.wasRevoked) await adopt(null); // `register` would be refused with a dead token
  const hasToken = !["signOut", "deleteAccount"].includes(mutation);
  await adopt((await mutate(mutation, inputType, input, hasToken ? "token" : "")).token);
  toast(done);
  go(here().replace(/^account\/?/, "")); // the rest of the address is the page to go back to
};

/** Stands in for every page until the player chooses, so that they never become a guest unawares. */
export const signedOut = () =>
  h(".stack",
    h("h1", "You have been signed out"),
    h("p", "Your sign-in has expired, or was ended from another device. If you have an account, its coins and history are safe."),
    h("a.button.primary", { href: `#/account/${here()}` }, "Sign in"),
    action("Go on without signing in", () => adopt(null).then(show)));

export function account() {
  const player = session.viewer?.player;
  return h(".stack",
    h("h1", "Account"),
    player?.isGuest === false ? forMembers(player) : forGuests(player),
    player && h("details.card",
      h("summary", "Delete this player"),
      form(
        [h("p", "Your name, coins and ranks go for good."), !player.isGuest && password("Your password", "password", "current-password")],
        "Delete for good",
        switching("deleteAccount", "DeleteAccountInput", "Deleted."),
      ),
    ),
  );
}

const forGuests = (guest) => [
  card("Sign in",
    guest && h("p.faint", `This leaves ${guest.username} and their coins behind.`),
    form([name(), password("Password", "password", "current-password")], "Sign in",
      switching("signIn", "CredentialsInput", "Welcome back."))),
  card("Register",
    h("p.faint", "Keep your coins and history, and play on any device."),
    form([name(), password("Choose a password", "password", "new-password")], "Register",
      switching("register", "CredentialsInput", "Registered."))),
];

const forMembers = (member) => [
  h(".card.row", h("span.grow", `Signed in as ${member.username}`), action("Sign out", switching("signOut", null, "Signed out."))),
  card("Change password",
    form(
      [password("Current password", "currentPassword", "current-password"), password("New password", "newPassword", "new-password")],
      "Change password",
      switching("changePassword", "ChangePasswordInput", "Changed. Other devices are signed out."),
    )),
];
