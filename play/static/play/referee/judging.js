// The back of the card under its covers, the verdict, and the extra question.

import { LETTERS, letterMark, numberMark } from "../parts/card.js";
import { fill, html, seatNames, signed } from "../parts/dom.js";
import { coloursOf, nameTag } from "../parts/marks.js";
import { advance, button, hint, nextBar, step } from "./controls.js";
import { timer } from "./timer.js";

const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);

/** What is covered is not on the page at all. */
function cover(table, name, label, content) {
  const open = Boolean(table.glance[name]);
  const flip = () => table.peek({ [name]: !open });
  if (!open) return button(label, flip, { class: "cover", "data-key": name, "aria-expanded": "false" });
  return html(
    "div.uncovered",
    coloursOf(table.view.section),
    content(),
    button(gettext("Cover again"), flip, { class: "quiet", "data-key": name, "aria-expanded": "true" }),
  );
}

const answerText = (view, ...content) => html("p.answer", { lang: view.language }, content);

function tickList(table) {
  const ticked = table.notes.ticked ?? [];
  const answers = table.view.card.answer.split("\n").filter((line) => line.trim());
  const tile = (text, index) =>
    button(text, () => table.note({ ticked: toggled(ticked, index) }), {
      class: "tick",
      "data-key": `tick-${index}`,
      "aria-pressed": String(ticked.includes(index)),
    });
  return [
    html("div.ticks", { lang: table.view.language }, answers.map(tile)),
    hint(fill(gettext("Ticked: %(count)s of %(total)s"), { count: ticked.length, total: answers.length })),
  ];
}

function answer(table) {
  const { view } = table;
  const { card } = view;
  if (card.kind === "list") return tickList(table);
  if (card.correct_option) return answerText(view, letterMark(card.correct_option - 1), card.answer);
  if (!card.match_key) return answerText(view, card.answer);
  const pairs = [...card.match_key].map((letter, index) => {
    const slot = LETTERS.indexOf(letter);
    return html("li", {}, numberMark(index), letterMark(slot), html("span", {}, `${card.options[index]} – ${card.matches[slot]}`));
  });
  return html("ol.items", { lang: view.language }, pairs);
}

function counter(table, score, field, caption, label) {
  const change = (by) => {
    const changed = { ...score, [field]: Math.max(0, score[field] + by) };
    table.note({ scores: { ...table.notes.scores, [score.seat]: changed } });
  };
  const key = `${field}-${score.seat}`;
  return html(
    "div.counter",
    { role: "group", "aria-label": fill(label, table.view.seats[score.seat]) },
    html("small", {}, caption),
    button("−", () => change(-1), { "data-key": `${key}-less`, "aria-label": gettext("One fewer") }),
    html("b", {}, score[field]),
    button("+", () => change(1), { "data-key": `${key}-more`, "aria-label": gettext("One more") }),
  );
}

function scoreSheet(table) {
  const { view } = table;
  const scores = view.seats.flatMap((seat, number) => (seat.left ? [] : [table.notes.scores?.[number] ?? { seat: number, right: 0, wrong: 0 }]));
  const rows = scores.map((score) =>
    html(
      "li.entry",
      { "data-seat": score.seat },
      html("div.who", {}, nameTag(view, score.seat), html("b.net", {}, signed(score.right - score.wrong))),
      html(
        "div.choices",
        {},
        counter(table, score, "right", gettext("Right"), gettext("Right answers from %(name)s")),
        counter(table, score, "wrong", gettext("Wrong"), gettext("Wrong answers from %(name)s")),
      ),
    ),
  );
  return [html("ul.entries", {}, rows), nextBar(advance(gettext("Settle the stakes"), () => table.send("judge", { scores })))];
}

function verdict(give) {
  return nextBar(
    advance(gettext("Wrong"), () => give(false), { class: "primary wrong" }),
    advance(gettext("Right"), () => give(true), { class: "primary right" }),
  );
}

export function judgeStep(table) {
  const { view } = table;
  const { card } = view;
  const title = card.all_vs_all
    ? gettext("All-vs-all: everyone plays, and the markers do not count")
    : fill(gettext("Read the card to %(name)s"), view.seats[view.active_seat]);
  return step(
    title,
    card.secret && cover(table, "secret", gettext("Show the secret to the performers only"), () => answerText(view, card.secret)),
    timer(table),
    card.answer && cover(table, "answer", gettext("Uncover the answer"), () => answer(table)),
    card.judge_only && hint(gettext("This card has no answer, on purpose: the whole table judges.")),
    card.all_vs_all ? scoreSheet(table) : verdict((correct) => table.send("judge", { correct })),
    button(gettext("Skip this card"), () => table.send("skip"), { class: "quiet" }),
  );
}

function extraVerdict(table) {
  const { view } = table;
  if (view.extra_seats.length === 1) return verdict((right) => table.send("extra", { seats: right ? view.extra_seats : [] }));
  const seats = (table.notes.extra ?? []).filter((seat) => view.extra_seats.includes(seat));
  const tile = (seat) =>
    button(view.seats[seat].name, () => table.note({ extra: toggled(seats, seat) }), {
      class: "tick",
      "data-key": `extra-${seat}`,
      "aria-pressed": String(seats.includes(seat)),
    });
  return [
    hint(gettext("Tick those who got it right.")),
    html("div.ticks", {}, view.extra_seats.map(tile)),
    nextBar(advance(gettext("End the round"), () => table.send("extra", { seats }))),
  ];
}

export function extraStep(table) {
  const { view } = table;
  return step(
    fill(gettext("Extra question for %(names)s"), { names: seatNames(view, view.extra_seats) }),
    html("p.extra-question", { lang: view.language }, view.card.extra_question),
    hint(gettext("A right answer earns 1 more cell. A wrong one costs nothing.")),
    cover(table, "extra", gettext("Uncover the answer"), () => answerText(view, view.card.extra_answer)),
    extraVerdict(table),
  );
}
