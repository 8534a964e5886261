// A table at which the player is asked things. A game alone, a shared one and a drill each say how to `request` and `accept`.

import { colourOf, indexOf, rankInWords } from "./cards.js";
import { openDialog, openRuleSheet } from "./dialogs.js";
import { announce, button, el, percent, redraw } from "./dom.js";
import { drawFelt } from "./felt.js";
import { fit } from "./fit.js";
import { pressKey } from "./keys.js";
import { moveCards } from "./motion.js";
import { Exchanging, Picking } from "./picking.js";
import { reporting } from "./server.js";
import { paceInMilliseconds } from "./settings.js";
import { settle } from "./settling.js";

const OUT_OF_STEP = 409;
const LONGEST_MOTION = 380;
const PIPS = { red: "♥♦", black: "♠♣" };

export class TableScreen {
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
  state = "watching"; // or "asking" the server, or waiting on "you" or on "others", or "over"
  allowsHints = true;
  skipsOnceOut = true;

  constructor(table) {
    this.table = table;
  }

  start() {
    this.show(this.table);
  }

  leave() {
    this.showing = null;
    this.skip();
  }

  onResize() {
    if (this.scene) this.size = fit(this.element, this.felt);
  }

  onKey(key) {
    return Boolean(this.scene) && pressKey(this, key);
  }

  /** Play the scenes that the server sent, at the chosen pace. */
  async show(table, isSkipping = false) {
    const showing = {};
    Object.assign(this, { table, showing, isSkipping, state: "watching", picking: null, hint: null, remark: "" });
    this.said = [...table.earlier];
    for (const scene of table.scenes) {
      const isLast = scene === table.scenes.at(-1);
      if (scene.said && !scene.is_glimpse) this.said.push(scene.said);
      if (isLast) this.awaitPlayer(scene);
      const pace = this.isSkipping ? 0 : paceInMilliseconds();
      if (!pace && !isLast) continue;
      this.draw(scene, Math.min(LONGEST_MOTION, 0.6 * pace));
      announce([scene.said, isLast && (table.result ?? table.choices?.question)].filter(Boolean).join(" "));
      if (!isLast) await this.pause(scene.is_glimpse ? 0.9 * pace : pace);
      if (this.showing !== showing) return;
      if (this.skipsOnceOut && scene.seats[table.seat].place) this.isSkipping = true;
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
    const { choices, seat, result } = this.table;
    this.state = choices ? "you" : result ? "over" : "others";
    if (choices?.phase === "exchange") this.picking = new Exchanging(scene.seats[seat], this.table);
    else if (choices) this.picking = new Picking(scene.seats[seat], choices);
    if (this.state === "others") return;
    this.size = Math.max((this.size ?? 0) - 1, 0); // the cards grow back a little at a time
    settle();
  }

  /** Returns nothing if it was not the player's move, or if the game had moved on. */
  async send(action, body = {}) {
    if (this.state !== "you") return null;
    this.setState("asking");
    try {
      return await this.request(action, { step: this.table.step, ...body });
    } catch (error) {
      if (error.status !== OUT_OF_STEP) throw error;
      await this.catchUp();
      return null;
    } finally {
      if (this.state === "asking") this.setState("you");
    }
  }

  setState(state) {
    this.state = this.element.dataset.state = state;
  }

  play = reporting(async (offer, more = this.withEachMove?.()) => {
    const reply = await this.send("move", { move: offer.move, cards: offer.cards, ...more });
    if (reply) await this.accept(reply, offer);
  });

  choosePickup = async () => {
    const { pickups } = this.picking;
    const words = el("p", {}, "Which of your face-up cards go with the pile?");
    const label = await openDialog("Pick up", words, ["Do not pick up", ...pickups.map((offer) => offer.label)]);
    const offer = pickups.find((each) => each.label === label);
    if (offer && this.picking?.pickups.some(({ move }) => move === offer.move)) this.play(offer);
  };

  askForHint = reporting(async () => {
    const { step } = this.table;
    const reply = this.allowsHints && (await this.send("hint"));
    if (reply && this.picking && this.table.step === step) this.showHint(reply);
  });

  showHint({ options, method, why }) {
    this.hint = { options, method, why };
    const { label, line } = options[0];
    announce(`The best move is: ${label}. ${why ?? ""} ${line ? `Then ${line}.` : ""}`.trim());
    this.choose(options[0]);
    this.controls.querySelector(".primary")?.focus({ preventScroll: true });
  }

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

  putBack() {
    this.picking.putBack();
    this.hint = null;
    this.remarkOn("");
  }

  /** What a touch on the table does. The heaps are only ever looked at. */
  touch() {
    if (!this.picking) return { isOver: this.state === "over" };
    const offers = this.picking.offers();
    const flip = offers.find((offer) => offer.move === "flip");
    return {
      chosen: this.picking.chosen,
      dimmed: this.picking.dimmed,
      targets: offers.map((offer) => offer.seat),
      onCard: (card) => this.tap(card),
      onSeat: (seat) => this.play(offers.find((offer) => offer.seat === seat)),
      onFaceDown: () => (flip ? this.play(flip) : this.remarkOn(this.table.choices.why_not.flip)),
    };
  }

  draw(scene = this.scene, duration = 0) {
    if (!scene) return;
    const { seat: me, is_exchanging: isExchanging } = this.table;
    const own = (this.picking ?? (isExchanging && new Exchanging(scene.seats[me], this.table))).player;
    const seats = scene.seats.map((player, seat) => (seat === me && own) || player);
    moveCards(this.felt, this.scene, scene, duration, () => {
      redraw(this.felt, drawFelt(this.table, { ...scene, seats }, this.touch()));
      redraw(this.controls, this.picking ? this.choices() : this.withoutChoice(scene));
      redraw(this.tools, this.toolButtons());
      this.size = fit(this.element, this.felt, this.size);
    });
    this.scene = scene;
    this.setState(this.state);
    redraw(this.log, this.logItems());
  }

  withoutChoice() {
    if (this.state === "over")
      return [el("p.question.result", {}, this.table.result), el("div.offers", {}, this.endings())];
    return el(
      "div.hints",
      {},
      button("Skip ahead", () => this.skip()),
    );
  }

  logItems() {
    return [...this.said].reverse().map((words) => el("li", { class: words.startsWith("You ") && "yours" }, words));
  }

  question() {
    return this.table.choices.question;
  }

  hintBox() {
    const { options, method, why } = this.hint;
    const chip = (option) =>
      button([option.label, el("b", {}, percent(option.chance))], () => this.choose(option), {
        title: option.line && `Then ${option.line}.`,
        "data-key": `hint ${option.move}`,
      });
    const heading = `${method === "solved" ? "Exact chance" : "Chance"} of ${this.table.failing}:`;
    return [why && el("p.why", {}, why), el("div.hints", {}, el("p", {}, heading), options.map(chip))];
  }

  choices() {
    const { names, named, pickups } = this.picking;
    const offers = this.picking.offers();
    const buttons = offers.map((offer) =>
      button(offer.label, () => this.play(offer), { class: offer.ready && "primary", "data-move": offer.move }),
    );
    const isPickupShown = offers.some((offer) => offer.word === "pickup" && offer.ranks.length);
    if (pickups.length && !isPickupShown) buttons.push(button("Pick up with…", this.choosePickup));
    const isNaming = names.length > 0;
    const upward = this.table.ranks.map(({ rank }) => rank).filter((rank) => names.includes(rank));
    const question = this.remark || (!isNaming && this.question());
    return [
      this.hint && !this.remark
        ? this.hintBox()
        : question && el("p.question", { class: this.remark && "remark" }, question),
      isNaming && el("div.names", { role: "group", "aria-label": "Name a rank" }, upward.map(this.nameButton)),
      el("div.offers", {}, isNaming && !named && el("p.question", {}, "Name a rank for it."), buttons),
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

  toolButtons() {
    const { rules } = this.table;
    return [
      this.allowsHints && button("Hint", this.askForHint, { disabled: !this.picking }),
      this.ownTools?.(),
      button(["Rules", el("small", {}, rules.name)], () => openRuleSheet(rules), {
        "data-key": "Rules",
        class: "rules",
      }),
      button("Moves", () => openDialog("Moves, latest first", el("ol.log", {}, this.logItems())), {
        class: "narrow-only",
      }),
    ];
  }
}
