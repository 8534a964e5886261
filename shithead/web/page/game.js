// The screen on which a game is played.

import { colourOf, indexOf, rankInWords, rankOf } from "./cards.js";
import { openDialog, openRuleSheet } from "./dialogs.js";
import { announce, button, el, percent, points, redraw } from "./dom.js";
import { drawFelt } from "./felt.js";
import { moveCards } from "./motion.js";
import { Exchanging, Picking } from "./picking.js";
import { ask, reporting } from "./server.js";
import { paceInMilliseconds, settings } from "./settings.js";

const OUT_OF_STEP = 409;
const LONGEST_MOTION = 380;
const DOUBLE_TAP = 350; // milliseconds
const ON_THE_PILE = ["", "+", "jump", "answer", "pickup", "call"]; // the moves that a touch on it makes
const PIPS = { red: "♥♦", black: "♠♣" };
const RANK_KEYS = { t: "10", 0: "10", "*": "joker" };
const MOVE_KEYS = { p: ["pickup", "pass", "stop", "wait"], f: ["flip"], c: ["chance"] };

let handedOver = null;

/** Go to a game that the server has just begun, without asking for it again. */
export function sitDown(table) {
  handedOver = table;
  location.hash = `#/game/${table.number}`;
}

export async function gameScreen(number) {
  const table = handedOver?.number === Number(number) ? handedOver : await ask(`games/${number}`);
  handedOver = null;
  return new GameScreen(table);
}

class GameScreen {
  felt = el("div.felt");
  controls = el("div.controls");
  tools = el("div.tools");
  log = el("ol.log");
  element = el(
    "div.game",
    {},
    el("div.table", {}, this.felt, this.controls),
    this.tools,
    el("aside.panel", {}, el("h2", {}, "Moves"), this.log),
  );
  state = "watching"; // or "asking" the server, or waiting on "you", or "over"

  constructor(table) {
    this.table = table;
  }

  start() {
    this.show(this.table);
  }

  leave() {
    this.hasLeft = true;
    this.skip();
  }

  /** Play the scenes that the server sent, at the chosen pace. */
  async show(table) {
    Object.assign(this, { table, state: "watching", picking: null, hint: null, remark: "", isSkipping: false });
    this.said = [...table.earlier];
    for (const scene of table.scenes) {
      const isLast = scene === table.scenes.at(-1);
      if (scene.said && !scene.is_glimpse) this.said.push(scene.said);
      if (isLast) this.awaitPlayer(scene);
      const pace = this.isSkipping ? 0 : paceInMilliseconds();
      if (!pace && !isLast) continue;
      this.draw(scene, Math.min(LONGEST_MOTION, 0.6 * pace));
      announce([scene.said, isLast && (table.result ?? table.choices.question)].filter(Boolean).join(" "));
      if (isLast) this.controls.scrollIntoView({ block: "nearest" }); // a crowded table may not fit the screen
      else await this.pause(scene.is_glimpse ? 0.9 * pace : pace);
      if (this.hasLeft) return;
    }
  }

  pause(milliseconds) {
    return new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  skip() {
    this.isSkipping = true;
    this.wake?.();
  }

  awaitPlayer(scene) {
    const { choices, seat, row_size: rowSize } = this.table;
    this.state = choices ? "you" : "over";
    if (choices?.phase === "exchange") this.picking = new Exchanging(scene.seats[seat], rowSize);
    else if (choices) this.picking = new Picking(scene.seats[seat], choices);
  }

  /** Returns nothing if it was not the player's move, or if the game had moved on. */
  async send(action, body = {}) {
    if (this.state !== "you") return null;
    this.setState("asking");
    const path = `games/${this.table.number}`;
    try {
      return await ask(`${path}/${action}`, { step: this.table.step, ...body });
    } catch (error) {
      if (error.status !== OUT_OF_STEP) throw error;
      this.show(await ask(path));
      this.remarkOn("The game had moved on in another window, and this is where it stands.");
      return null;
    } finally {
      if (this.state === "asking") this.setState("you");
    }
  }

  setState(state) {
    this.state = this.element.dataset.state = state;
  }

  play = reporting(async (offer, tutor = settings.tutor) => {
    const reply = await this.send("move", { move: offer.move, cards: offer.cards, tutor });
    if (!reply) return;
    if (reply.query) return this.query(offer, reply.query);
    this.show(reply);
    if (this.state !== "you" || this.scene.mover !== reply.seat) return;
    this.setState("asking"); // the next question is already under the finger, and a double tap must not answer it
    await this.pause(DOUBLE_TAP);
    this.setState("you");
  });

  async query(offer, { played, cost, options, method, why }) {
    const warning = `“${played.label}” is a blunder. It raises your chance of ${this.table.failing} by ${points(cost)} points.`;
    const words = el("div", {}, el("p", {}, warning), why && el("p.why", {}, why));
    const answer = await openDialog("Are you sure?", words, ["Think again", "Show the best", "Play it"]);
    if (answer === "Play it") await this.play(offer, false);
    else if (answer === "Show the best") this.showHint({ options, method, why });
  }

  askForHint = reporting(async () => {
    const reply = await this.send("hint");
    if (reply) this.showHint(reply);
  });

  showHint({ options, method, why }) {
    this.hint = { options, method, why };
    const { label, line } = options[0];
    announce(`The best move is: ${label}. ${why ?? ""} ${line ? `Then ${line}.` : ""}`.trim());
    this.choose(options[0]);
    this.controls.querySelector(".primary")?.focus({ preventScroll: true });
  }

  undo = reporting(async () => {
    const reply = this.table.can_undo && (await this.send("undo"));
    if (reply) this.show(reply);
  });

  playAgain = reporting(async () => sitDown(await ask(`games/${this.table.number}/again`, {})));

  choose(move) {
    this.picking.choose(move);
    this.remarkOn("");
  }

  remarkOn(words) {
    this.remark = words ?? "";
    if (words) announce(words);
    this.draw(this.scene, Math.min(160, paceInMilliseconds()));
  }

  tap(card) {
    if (this.state === "you") this.remarkOn(this.picking.tap(card));
  }

  name(rank) {
    this.picking.name(rank);
    this.remarkOn("");
    announce(this.picking.offers().find((offer) => offer.ready).label);
  }

  /** What a touch on the table does, which is whatever the button for that move would. */
  touch() {
    if (!this.picking) return { isOver: this.state === "over" };
    const offers = this.picking.offers();
    const playing = (offer) => offer && (() => this.play(offer));
    const find = (move) => offers.find((offer) => offer.move === move);
    return {
      chosen: this.picking.chosen,
      dimmed: this.picking.dimmed,
      targets: offers.map((offer) => offer.seat),
      onCard: (card) => this.tap(card),
      onSeat: (seat) => this.play(offers.find((offer) => offer.seat === seat)),
      onFaceDown: playing(find("flip")) ?? (() => this.remarkOn(this.table.choices.why_not.flip)),
      onStock: playing(find("chance")),
      onPile: playing(offers.find((offer) => offer.ready && ON_THE_PILE.includes(offer.word))),
    };
  }

  draw(scene = this.scene, duration = 0) {
    const seats = this.picking ? scene.seats.with(this.table.seat, this.picking.player) : scene.seats;
    moveCards(this.felt, this.scene, scene, duration, () => {
      redraw(this.felt, drawFelt(this.table, { ...scene, seats }, this.touch()));
      redraw(this.controls, this.state === "over" ? this.ending() : this.picking ? this.choices() : this.skipButton());
    });
    this.scene = scene;
    this.setState(this.state);
    redraw(this.tools, this.toolButtons());
    redraw(this.log, this.logItems());
  }

  logItems() {
    return this.said.toReversed().map((words) => el("li", { class: words.startsWith("You ") && "yours" }, words));
  }

  choices() {
    const offers = this.picking
      .offers()
      .map((offer) =>
        button(offer.label, () => this.play(offer), { class: offer.ready && "primary", "data-move": offer.move }),
      );
    const hints = this.hint?.options.map((option) =>
      el(
        "button",
        {
          type: "button",
          title: option.line && `Then ${option.line}.`,
          "data-key": `hint ${option.move}`,
          onclick: () => this.choose(option),
        },
        option.label,
        el("b", {}, percent(option.chance)),
      ),
    );
    const chance = this.hint?.method === "solved" ? "Exact chance" : "Chance";
    const why = this.hint?.why && el("p.why", {}, this.hint.why);
    const { names, named } = this.picking;
    const isNaming = names.length > 0;
    const upward = this.table.ranks.map(({ rank }) => rank).filter((rank) => names.includes(rank));
    const question = this.remark || (!isNaming && this.table.choices.question);
    return [
      hints && !this.remark
        ? el("div.hints", {}, why, el("p", {}, `${chance} of ${this.table.failing}:`), hints)
        : question && el("p.question", { class: this.remark && "remark" }, question),
      isNaming && el("div.names", { role: "group", "aria-label": "Name a rank" }, upward.map(this.nameButton)),
      el("div.offers", {}, isNaming && !named && el("p.question", {}, "Name a rank for it."), offers),
    ];
  }

  /** It only names the rank, since it is small enough to be missed. The move's own button plays it. */
  nameButton = (rank) =>
    button([indexOf(rank), el("small", {}, PIPS[colourOf(rank)])], () => this.name(rank), {
      class: colourOf(rank),
      "data-key": `name ${rank}`,
      "aria-label": rankInWords(rank),
      "aria-pressed": String(rank === this.picking.named),
    });

  /** It is where the question will be, so that a late tap on it does nothing. */
  skipButton() {
    return el(
      "div.hints",
      {},
      button("Skip ahead", () => this.skip()),
    );
  }

  ending() {
    const review = el("a.button.primary", { href: `#/review/${this.table.number}` }, "Review this game");
    return [
      el("p.question.result", {}, this.table.result),
      el("div.offers", {}, review, button("Play again", this.playAgain)),
    ];
  }

  toolButtons() {
    const isYours = Boolean(this.picking);
    return [
      button("Hint", this.askForHint, { disabled: !isYours }),
      button("Undo", this.undo, { disabled: !isYours || !this.table.can_undo }),
      button("Rules", () => openRuleSheet(this.table.rules)),
      button("Moves", () => openDialog("Moves, latest first", el("ol.log", {}, this.logItems())), {
        class: "narrow-only",
      }),
    ];
  }

  /** That rank for a stand-in; else its next card that is not yet picked, or with all picked, one to put back. */
  pickByKey(key) {
    const index = RANK_KEYS[key] ?? key.toUpperCase();
    const { held, chosen, player, named } = this.picking;
    const names = this.picking.names.filter((rank) => indexOf(rank) === index);
    const [picked] = chosen;
    const wantsRow = this.picking instanceof Exchanging && player.hand.includes(picked);
    const cards = (wantsRow ? held.toReversed() : held).filter((card) => indexOf(rankOf(card)) === index);
    const card = cards.find((each) => !chosen.includes(each)) ?? cards[0];
    const name = names[names.indexOf(named) + 1] ?? (!(card && picked) && names[0]);
    if (name) this.name(name);
    else if (card) this.tap(card);
    return Boolean(name || card);
  }

  moveFocus(step) {
    const stops = [...this.element.querySelectorAll(".hand button, .own .rows button, .names button, .offers button")];
    const inHand = stops.findIndex((stop) => stop.closest(".hand"));
    const here = stops.indexOf(document.activeElement);
    stops.at(here < 0 ? Math.max(inHand, 0) : (here + step) % stops.length)?.focus();
  }

  /** Returns whether the key meant something. */
  onKey(key) {
    const offers = this.picking?.offers() ?? [];
    const ready = offers.find((offer) => offer.ready);
    const isOnButton = document.activeElement.matches("a, button:not(.card)");
    const named = offers.filter((offer) => MOVE_KEYS[key]?.includes(offer.word));
    if (key === "r") openRuleSheet(this.table.rules);
    else if (this.state === "watching" && key === "enter" && !isOnButton) this.skip();
    else if (this.state !== "you") return false;
    else if (key === "h") this.askForHint();
    else if (key === "u") this.undo();
    else if (key === "enter" && ready && !isOnButton) this.play(ready);
    else if (named.length === 1) this.play(named[0]);
    else if (key === "arrowleft" || key === "arrowright") this.moveFocus(key === "arrowleft" ? -1 : 1);
    else if (key === "escape") this.putBack();
    else if (this.pickByKey(key))
      document.activeElement.blur(); // so that Enter plays the cards
    else return false;
    return true;
  }

  putBack() {
    this.picking.putBack();
    this.remarkOn("");
  }
}
