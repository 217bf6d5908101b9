// The step between rounds: the die or the wheel, ours or a real one.

import { drawing, html, svg } from "../parts/dom.js";
import { coloursOf, inkOn, symbol } from "../parts/marks.js";
import { whoseTurn } from "../parts/scoreboard.js";
import { advance, button, centredStep, closeDialog, headline, nextBar, openDialog, printedCardForm } from "./controls.js";

function die(section) {
  return html("div.die", { ...coloursOf(section), "aria-hidden": "true" }, section.name);
}

function wheel(sections) {
  const angle = 360 / sections.length;
  const half = (angle / 2) * (Math.PI / 180);
  const [x, y] = [46 * Math.sin(half), 50 - 46 * Math.cos(half)];
  const size = Math.min(15, 130 / sections.length);
  const slices = sections.map((section, index) =>
    svg(
      "g",
      { transform: `rotate(${index * angle} 50 50)` },
      sections.length === 1
        ? svg("circle", { cx: 50, cy: 50, r: 46, fill: section.colour })
        : svg("path", { d: `M50 50L${50 - x} ${y}A46 46 0 0 1 ${50 + x} ${y}Z`, fill: section.colour }),
      svg("path", { d: section.symbol, fill: inkOn(section.colour), transform: `translate(${50 - size / 2} 12) scale(${size / 100})` }),
    ),
  );
  return drawing(
    "wheel",
    svg("g", { class: "disc" }, slices),
    svg("circle", { class: "rim", cx: 50, cy: 50, r: 46 }),
    svg("circle", { class: "hub", cx: 50, cy: 50, r: 7 }),
    svg("path", { class: "hub", d: "M45 1h10l-5 10z" }),
  );
}

/** Lets the die or wheel on the page land on `section`, and resolves when it has. */
export async function land(sections, section) {
  const index = sections.findIndex((each) => each.key === section.key);
  if (index < 0 || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  document.querySelector(".die")?.replaceWith(die(section));
  const piece = document.querySelector(".die, .disc");
  if (!piece) return;
  const [degrees, duration] = piece.matches(".die") ? [720, 600] : [1080 - (index * 360) / sections.length, 1200];
  const timing = { duration, easing: "cubic-bezier(.2,.7,.2,1)", fill: "forwards" };
  piece.closest(".step").scrollIntoView({ block: "nearest" });
  piece.animate({ rotate: ["0deg", `${degrees}deg`] }, timing);
  await new Promise((resolve) => setTimeout(resolve, duration + 200));
}

function sectionChoices(table, choose) {
  const choice = (section) =>
    html(
      "button.key.section-choice",
      { type: "button", ...coloursOf(section), onclick: () => (closeDialog(), choose(section.key)) },
      table.view.game !== "ego" && symbol(section),
      section.name,
    );
  return html("div.section-choices", {}, table.sections.map(choice));
}

export function rollStep(table) {
  const useRealOnes = () =>
    openDialog(
      gettext("Which letter did the die show?"),
      sectionChoices(table, (box) => table.send("draw", { box })),
      printedCardForm((card) => table.send("draw", { card })),
    );
  return centredStep(
    table.sections.length > 0 && die(table.sections[0]),
    headline(whoseTurn(table.view)),
    nextBar(advance(gettext("Roll and draw a card"), () => table.send("draw", {}, { animate: true }))),
    button(gettext("Use a real die or a printed card"), useRealOnes, { class: "quiet" }),
  );
}

export function spinStep(table) {
  const useRealOne = () =>
    openDialog(gettext("Where did the wheel stop?"), sectionChoices(table, (category) => table.send("spin", { category })));
  return centredStep(
    wheel(table.sections),
    headline(whoseTurn(table.view)),
    nextBar(advance(gettext("Spin the wheel"), () => table.send("spin", {}, { animate: true }))),
    button(gettext("Use a real wheel"), useRealOne, { class: "quiet" }),
  );
}
