import { mutate } from "../lib/api.js";
import { fill, h, when } from "../lib/dom.js";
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
    h("p.faint", "A ban also signs you out. A banned guest comes back here when it is lifted, unless they go on as someone else."),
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
        [h("p", "Your name, coins and ranks go for good."), session.viewer.hasPassword && password("Your password", "password", "current-password")],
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
  h("details.card",
    h("summary", "Forgot your password?"),
    form(
      [name(), field("Recovery code", "recoveryCode", { autocomplete: "off", spellcheck: "false" }), password("New password", "newPassword", "new-password")],
      "Get back in",
      switching("recoverAccount", "RecoverAccountInput", "Welcome back. That code is used up, so make a new one."),
    )),
];

const forMembers = (member) => [
  h(".card.row", h("span.grow", `Signed in as ${member.username}`), action("Sign out", switching("signOut", null, "Signed out."))),
  session.tokenExpiresAt && h("p.faint", `This device stays signed in until ${when(session.tokenExpiresAt)}, and longer if you keep playing.`),
  session.viewer.hasPassword && card("Change password",
    form(
      [password("Current password", "currentPassword", "current-password"), password("New password", "newPassword", "new-password")],
      "Change password",
      switching("changePassword", "ChangePasswordInput", "Changed. Other devices are signed out."),
    )),
  session.viewer.hasPassword && recoveryCode(),
];

function recoveryCode() {
  const shown = h(".stack.tight", { role: "status" });
  const asking = form(
    [
      h("p.faint", session.viewer.hasRecoveryCode
        ? "You have a code. Making another, or changing your password, ends it."
        : "You have no code. With one, you can get back in if you forget your password."),
      password("Confirm your password", "password", "current-password"),
    ],
    "Make a recovery code",
    async (input) => {
      const { recoveryCode } = await mutate("createRecoveryCode", "CreateRecoveryCodeInput", input, "recoveryCode");
      asking.remove();
      fill(shown, h("p.code", recoveryCode), h("p", "Keep this somewhere safe. It works once, and will not be shown again."));
    },
  );
  return card("Recovery code", asking, shown);
}
