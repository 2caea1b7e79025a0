// A race that has not started: an invitation, an offer, or a wait for someone who is away.

import { mutate, pause, query } from "../../lib/api.js";
import { countdown } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { invite } from "../../lib/invite.js";
import { action } from "../../lib/parts.js";
import { go, here, show } from "../../lib/router.js";
import { session } from "../../lib/session.js";
import { whileVisible } from "../../lib/visibility.js";
import { onInbox } from "./inbox.js";
import { notice, rivalIn, stakes } from "./notice.js";
import { OBSTACLE, obstacles } from "./obstacles.js";
import { openAfter } from "./opponents.js";

const LOOK_EVERY_MS = 3000; // no event tells of an obstacle

export const OFFER = `status accepted expiresAt ${OBSTACLE}`;
const INVITATION = `query($code: String!) {
  challengeByCode(code: $code) { id } invitation(code: $code) { free initiator { username } ${OBSTACLE} } }`;

const standing = (offer) => JSON.stringify([offer?.status, offer?.accepted, offer?.expiresAt, offer?.obstacle]);
const helpLink = () => h("a.button", { href: `#/help/${here()}` }, "How to play");

export async function join(signal, code) {
  const { invitation, challengeByCode: own } = await query(INVITATION, { code });
  if (signal.aborted) return null;
  if (own) return go(`challenge/${own.id}`, { replace: true });
  if (!invitation) {
    return notice("That invitation is gone", "It has been taken or withdrawn, or has expired.",
      h("a.button.primary", { href: "#/versus" }, "Find someone to race"));
  }
  return notice(`${invitation.initiator.username} invites you`, stakes(invitation),
    obstacles(invitation),
    action("Accept", () => openAfter("acceptInvitation", "InvitationInput", { code }), ".primary.large"),
    helpLink(),
    !session.viewer && h("p.center", "Have an account? ", h("a", { href: `#/account/${here()}` }, "Sign in"), " first."));
}

export function pending(found, signal) {
  /** Asks for no part of the race, which would commit the player to it. */
  async function look() {
    if (document.hidden) return;
    const reply = await query(`query($id: ID!) { challenge(id: $id) { ${OFFER} } }`, { id: found.id }).catch(() => null);
    if (reply && !signal.aborted && standing(reply.challenge) !== standing(found)) show();
  }
  onInbox(signal, look);
  whileVisible(signal, async (visible) => {
    while (await pause(LOOK_EVERY_MS).then(() => !visible.aborted)) await look();
  });

  const answer = (verb) => () => mutate(`${verb}Challenge`, "ChallengeInput", { challengeId: found.id }).finally(look);
  const lapses = h("p.center.faint", "The offer lapses in ", countdown(found.expiresAt, signal));
  const rival = rivalIn(found);
  if (!found.sentByViewer && !found.accepted) {
    const block = () => mutate("blockPlayer", "PlayerInput", { playerId: rival.id });
    return notice(`${rival.username} challenges you`, stakes(found), obstacles(found),
      action("Accept", answer("accept"), ".primary.large"),
      h(".row", action("Decline", answer("decline"), ".grow"), action("Block", block, ".grow")), helpLink(), lapses);
  }
  const isLooking = found.quickMatch && !rival;
  return notice(isLooking ? "Looking for an opponent" : `Waiting for ${rival?.username ?? "a friend"}`, stakes(found), obstacles(found),
    found.code && !isLooking
      ? [invite("join", found.code), h("p.center.faint", "You can leave to send it. Nobody pays until you are both here.")]
      : h("p.center", h("img.waiting", { src: "/web/logo.svg", alt: "", width: 80, height: 80 })),
    lapses, found.sentByViewer ? action("Cancel", answer("cancel")) : action("Back out", answer("decline")));
}
