// The referee's table: holds the latest view from the server and draws the step it calls for.

import { followSiteTheme, html } from "../parts/dom.js";
import { roundLabel, scoreboard, winnerBanner } from "../parts/scoreboard.js";
import { land } from "./chance.js";
import { Connection, Refused } from "./connection.js";
import { centredStep, nextBar } from "./controls.js";
import { egoPhases } from "./ego.js";
import { hjernevriderPhases } from "./hjernevrider.js";
import { openMenu } from "./menu.js";
import { lastRound } from "./summary.js";

const element = (id) => document.getElementById(id);

function gameOver(table) {
  const again = html("a.key.primary", { href: table.urls.rematch }, gettext("Play again"));
  return [centredStep(winnerBanner(table.view), nextBar(again)), lastRound(table.view)];
}

class Table {
  /** Is on the screen only until the game moves or the page reloads: uncovered and secret things. */
  glance = {};
  #pending = [];
  #animate = false;
  #drawnStep = null;

  constructor(root) {
    this.root = root;
    this.view = JSON.parse(root.dataset.view);
    this.sections = JSON.parse(root.dataset.sections);
    this.urls = { rules: root.dataset.rulesUrl, rematch: root.dataset.rematchUrl };
    this.connection = new Connection({
      url: root.dataset.url,
      csrfToken: root.dataset.csrfToken,
      currentVersion: () => this.view.version,
      onView: (view) => this.#receive(view),
    });
  }

  /** The referee's jottings on this card (timer, ticks, scores), which survive a reload. */
  get notes() {
    const notes = JSON.parse(sessionStorage.getItem("table-notes"));
    return notes?.about === this.#subject ? notes : {};
  }

  get #subject() {
    return [this.view.screen_url, this.view.round, this.view.draws, this.view.card?.code].join();
  }

  note(changes) {
    sessionStorage.setItem("table-notes", JSON.stringify({ ...this.notes, ...changes, about: this.#subject }));
    this.draw();
  }

  peek(changes) {
    Object.assign(this.glance, changes);
    this.draw();
  }

  /** Resolves to whether the command was carried out. A tap repeated meanwhile is dropped. */
  async send(type, fields = {}, { animate = false } = {}) {
    const tap = JSON.stringify([type, fields]);
    if (this.#pending.at(-1) === tap) return false;
    this.#pending.push(tap);
    this.#animate = animate;
    this.root.ariaBusy = "true";
    const done = await this.#attempt(this.connection.command(type, fields));
    this.#pending.shift();
    // What was tapped is no longer what the server holds, and the server is right.
    if (!done || type === "undo") this.note({ stakes: null, choices: null });
    this.#animate = false;
    this.root.ariaBusy = String(this.#pending.length > 0);
    return done;
  }

  change(fields) {
    return this.#attempt(this.connection.change(fields));
  }

  /** Catches up with other devices. A failure here is left for the next command to report. */
  refresh() {
    return this.connection.refresh().catch(() => {});
  }

  async #attempt(request) {
    try {
      await request;
      element("problem").textContent = "";
      return true;
    } catch (error) {
      const refused = error instanceof Refused;
      if (refused) await this.refresh();
      element("problem").textContent = refused ? error.message : gettext("No contact with Deckwright. The game is saved: try again.");
      return false;
    }
  }

  async #receive(view) {
    if (view.version === this.view.version && view.pass_device === this.view.pass_device) return;
    if (this.#animate && view.section) await land(this.sections, view.section);
    this.view = view;
    this.glance = {};
    this.draw();
  }

  draw() {
    const { view } = this;
    const focused = document.activeElement?.dataset.key;
    const phases = view.game === "ego" ? egoPhases : hjernevriderPhases;
    element("stage").replaceChildren(...(phases[view.phase] ?? gameOver)(this).filter(Boolean));
    element("scores").replaceChildren(scoreboard(view));
    element("round").textContent = roundLabel(view);
    element("undo").disabled = !view.can_undo;
    Object.assign(this.root.dataset, { phase: view.phase, version: view.version });
    this.#placeFocus(focused);
  }

  #placeFocus(key) {
    const headline = this.root.querySelector(".headline");
    const step = [this.#subject, headline.textContent].join();
    if (step === this.#drawnStep) {
      [...this.root.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
      return;
    }
    this.#drawnStep = step;
    if (document.activeElement !== element("undo")) headline.focus({ preventScroll: true });
    // On a phone the card and the step do not both fit. Whoever holds it has heard the card read.
    if (this.glance.holder !== undefined || this.view.phase === "extra") headline.parentElement.scrollIntoView({ block: "nearest" });
    else scrollTo(0, 0);
  }
}

followSiteTheme();
const table = new Table(element("game"));
table.draw();
element("undo").addEventListener("click", () => table.send("undo"));
element("more").addEventListener("click", () => openMenu(table));
element("problem").addEventListener("click", (event) => (event.target.textContent = ""));
document.addEventListener("visibilitychange", () => document.hidden || table.refresh());
addEventListener("pageshow", (event) => event.persisted && table.refresh());
