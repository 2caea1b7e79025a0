// Telling the operators that a verdict or a name is wrong.

import { mutate } from "./api.js";
import { action, toast } from "./parts.js";
import { session } from "./session.js";

async function report(name, inputType, input) {
  await mutate(name, inputType, input);
  toast("Thanks. We will take a look.");
}

const flag = (label, send) => action("", () => confirm(`${label}?`) && send(), ".plain.flag", { "aria-label": label, title: label });

export const reportGuess = (label, roundId, text) =>
  action(label, () => report("reportGuess", "ReportGuessInput", { roundId, text }), ".plain", { "aria-label": `${label}: ${text}` });

export const reportRuling = (category, word) =>
  flag(`Report the ruling on ${word}`, () => report("reportRuling", "ReportRulingInput", { category, word }));

/** Nothing for the viewer, for a bot, or before there is a viewer. */
export const reportName = ({ id, isBot }) =>
  session.viewer && id !== session.viewer.player.id && !isBot &&
  flag("Report this name", () => report("reportName", "ReportNameInput", { playerId: id }));
