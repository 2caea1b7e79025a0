// The pages that come before a race, or instead of one.

import { duration, h } from "../../lib/dom.js";
import { session } from "../../lib/session.js";

export const notice = (title, text, ...content) =>
  h(".stack", h("section.hero.stack.tight.center", h("h1", title), h("p", text)), content);

export const stakes = ({ free }) =>
  `One prompt, ${duration(session.rules.challengeSeconds)}, ${free ? "no coins" : `${session.rules.entryCost} coins each`}.`;

export const rivalIn = (challenge) => (challenge.sentByViewer ? challenge.opponent : challenge.initiator);
