import { h, when } from "../lib/dom.js";
import { PAGE, card, field, tabs } from "../lib/parts.js";
import { ask } from "./api.js";
import { change, pagedTable, reload, table } from "./parts.js";

const RECEIVERS = "{ webhookEvents webhookReceivers { id url events turnedOffAt } }";
const DELIVERIES = `query($state: WebhookDeliveryState, $after: String) { webhookDeliveries(state: $state, after: $after) {
  nodes { id receiverId messageId event body state attempts lastError createdAt dueAt } ${PAGE} } }`;
const ADD = `mutation($url: String!, $events: [String!], $reason: String!) {
  addWebhookReceiver(url: $url, events: $events, reason: $reason) { secret } }`;
const REMOVE = "mutation($id: ID!, $reason: String!) { removeWebhookReceiver(id: $id, reason: $reason) }";
const TEST = "mutation($id: ID!, $reason: String!) { testWebhookReceiver(id: $id, reason: $reason) { id } }";
const RETRY = "mutation($id: ID!, $reason: String!) { retryWebhookDelivery(id: $id, reason: $reason) { id } }";

const STATES = { PENDING: "Pending", DELIVERED: "Delivered", FAILED: "Failed" };
const linkTo = (state) => (state ? `#/webhooks/${state.toLowerCase()}` : "#/webhooks");

export async function webhooks(only) {
  const state = Object.keys(STATES).find((each) => each.toLowerCase() === only);
  const { webhookEvents: events, webhookReceivers: receivers } = await ask(RECEIVERS);
  const links = { All: linkTo(), ...Object.fromEntries(Object.entries(STATES).map(([each, name]) => [name, linkTo(each)])) };
  return h(".stack",
    h("h1", "Webhooks"),
    card("Receivers", receivers.length ? receiverTable(receivers) : h("p.faint", "Nobody is told of events."), h("div", adding(events))),
    card("Deliveries",
      tabs("States", links, linkTo(state)),
      await deliveryTable(receivers, state),
      h("div", h("button", { type: "button", onclick: reload }, "Refresh"))));
}

const acting = (label, mutation, id, done) => change(label, ({ reason }) => ask(mutation, { id, reason }).then(() => done));

function adding(events) {
  const fields = () => [
    field("URL", "url", { type: "url" }),
    h("fieldset.choices", h("legend", "Events"), events.map((name) => h("label", h("input", { type: "checkbox", name, checked: true }), name))),
  ];
  return change("Add a receiver", async ({ url, reason, ...ticked }) => {
    const { secret } = (await ask(ADD, { url, reason, events: Object.keys(ticked) })).addWebhookReceiver;
    return h(".stack.tight", h("p", "Keep this secret: it cannot be shown again."), field("Secret", "secret", { readonly: true, value: secret }));
  }, fields);
}

const receiverTable = (receivers) =>
  table("Table of receivers", {
    Receiver: (each) => [h("div", each.url), h("small", each.id)],
    Events: (each) => each.events.join(", "),
    State: (each) => (each.turnedOffAt ? `Off: it answered 410 on ${when(each.turnedOffAt)}` : "On"),
    Actions: (each) => h(".stack.tight",
      !each.turnedOffAt && acting("Send a test", TEST, each.id, "The test event is queued."),
      acting("Remove", REMOVE, each.id, "The receiver is removed.")),
  }, receivers);

function deliveryTable(receivers, state) {
  const receiverOf = (delivery) => receivers.find(({ id }) => id === delivery.receiverId);
  return pagedTable("Table of deliveries", {
    When: (each) => when(each.createdAt),
    Event: (each) => h("details.payload", h("summary", each.event), h("p", each.messageId), h("code", each.body)),
    Receiver: (each) => receiverOf(each)?.url ?? each.receiverId,
    State: (each) => [h("div", STATES[each.state]), each.dueAt && h("small", `Due ${when(each.dueAt)}`)],
    Attempts: (each) => each.attempts,
    "Last error": (each) => each.lastError,
    Actions: (each) => !receiverOf(each)?.turnedOffAt && acting("Retry", RETRY, each.id, "The delivery is queued."),
  }, async (after) => (await ask(DELIVERIES, { state, after })).webhookDeliveries, "There are no deliveries to show.");
}
