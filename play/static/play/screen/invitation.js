// How to join with a phone, for as long as a seat is free.

import { html } from "../parts/dom.js";

export function invitation({ join, round }, address) {
  if (!join) return [];
  if (!address) {
    const advice = gettext("To play with phones, start Deckwright with “serve --lan”.");
    return round === 1 ? [html("p.no-network", {}, advice)] : [];
  }
  return [
    html(
      "div.join",
      { class: round > 1 && "small" },
      html("h2", {}, gettext("Play on your phone")),
      html("img", { src: join.qr_url, alt: gettext("QR code for joining the game") }),
      html("p.address", {}, address),
      html("p.join-code", {}, join.code),
    ),
  ];
}
