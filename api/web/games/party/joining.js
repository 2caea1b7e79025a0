// How phones get in: a QR code, a link and a code.

import { Refused, query } from "../../lib/api.js";
import { fill, h, svg } from "../../lib/dom.js";
import { invite } from "../../lib/invite.js";
import { field, form, toast } from "../../lib/parts.js";

const ADDRESS = "thinklink.party.address";
const QR_CODE = "query($id: ID!, $link: String!) { party(id: $id) { qrCode(link: $link) } }";

export const isOnThisComputer = (hostname = location.hostname) =>
  /^(.+\.)?localhost$|^127\.|^0\.0\.0\.0$|^\[::1?\]$/.test(hostname);

/** Where a phone finds this server. */
export const phoneOrigin = () => (isOnThisComputer() && localStorage.getItem(ADDRESS)) || location.origin;

export const localhostNote = (next) =>
  h("p.note", `A phone cannot open ${location.hostname}. Start the server with `, h("code", "thinklink serve --host 0.0.0.0"),
    `, and put the phones on the same network. ${next}`);

export function joining({ id, code }) {
  const element = h(".stack.tight");

  function setAddress({ address }) {
    const typed = address.trim();
    const probe = h("a", { href: /^https?:\/\//i.test(typed) ? typed : `http://${typed}` });
    if (!probe.hostname || /\s/.test(typed) || isOnThisComputer(probe.hostname)) {
      throw new Refused({ code: "INVALID_INPUT", message: "Give an address such as 192.168.1.20, from this computer’s network settings." });
    }
    if (!/^https?:|:\d+/i.test(typed)) probe.port = location.port;
    localStorage.setItem(ADDRESS, probe.origin);
    draw();
  }

  function draw() {
    const origin = phoneOrigin();
    const works = !isOnThisComputer(new URL(origin).hostname);
    const picture = h(".qr");
    fill(element,
      works && picture,
      invite("party", code, undefined, origin),
      isOnThisComputer() && h("details.card", { open: !works },
        h("summary", "Address for phones"),
        localhostNote("Then give this computer’s network address, to get a QR code."),
        form(field("Network address", "address", { placeholder: "192.168.1.20", value: works && origin }), "Use this address", setAddress)));
    if (!works) return;
    query(QR_CODE, { id, link: `${origin}/#/party/${code}` })
      .then(({ party }) => party && fill(picture, qrCode(party.qrCode)), (error) => toast(error.message));
  }

  draw();
  return element;
}

function qrCode(rows) {
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1h-${run.length}z`));
  return svg("svg", { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "QR code of the link" },
    svg("path", { d: runs.join("") }));
}
