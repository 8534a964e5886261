// The table as one scene shows it. Both the game and its review draw it so.

import { back, face, nameOf, rankOf } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { counted, el } from "./dom.js";
import { settings } from "./settings.js";

const PILE_SHOWN = 5;
const BACKS_SHOWN = 7;
const PLACES = ["1st", "2nd", "3rd"];

const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));
const faceDown = () => el("span.card", {}, back());

/** A name that is cut short keeps its number. */
function nameInParts(name) {
  const [, words, number] = name.match(/^(.*?)( \d+)?$/s);
  return el("span.who", {}, el("span", {}, words), number);
}

class Felt {
  constructor(about, scene, touch) {
    Object.assign(this, { about, scene, touch });
  }

  picture(card) {
    const named = this.scene.stands_for[card];
    return face(card, this.about.ranks.find(({ rank }) => rank === (named ?? rankOf(card))).powers, named);
  }

  card(card, attributes = { "data-card": card, "data-mark": this.touch.marks?.[card] }) {
    const label = nameOf(card, this.scene.stands_for[card]);
    return el("span.card", { role: "img", "aria-label": label, ...attributes }, this.picture(card));
  }

  ownCard(card) {
    const { onCard, chosen = [], dimmed = [] } = this.touch;
    if (!onCard) return this.card(card);
    const attributes = {
      type: "button",
      class: dimmed.includes(card) && "dimmed",
      "data-card": card,
      "data-key": card,
      "aria-label": nameOf(card) + (dimmed.includes(card) ? ", cannot be laid" : ""),
      "aria-pressed": String(chosen.includes(card)),
      onclick: ({ currentTarget, detail }) => {
        if (detail) currentTarget.blur(); // a mouse leaves the focus here, where Enter would put the card back
        onCard(card);
      },
    };
    return el("button.card", attributes, this.picture(card));
  }

  /** The face-up cards lie on the face-down ones. */
  rows(player, isOwn) {
    const { onFaceDown } = this.touch;
    const flippable = (place) =>
      el(
        "button.card",
        { type: "button", "aria-label": "face-down card", "data-key": `down ${place}`, onclick: onFaceDown },
        back(),
      );
    const canTouch = isOwn && onFaceDown && !player.face_up.length;
    const slots = Math.max(this.about.row_size, player.face_down_size, 1);
    return el(
      "div.rows",
      { "--slots": slots, "--across": Math.max(slots, player.face_up.length) },
      el(
        "div.down",
        { role: "group", "aria-label": `${player.face_down_size} face down` },
        times(player.face_down_size, canTouch ? flippable : faceDown),
      ),
      el(
        "div.up",
        { role: "group", "aria-label": "face up" },
        player.face_up.map((card) => (isOwn ? this.ownCard(card) : this.card(card))),
      ),
    );
  }

  place(player) {
    return player.place && el("p.place", {}, `Out ${PLACES[player.place - 1] ?? `${player.place}th`}`);
  }

  opponent(seat) {
    const { onSeat, targets = [] } = this.touch;
    const [player, name] = [this.scene.seats[seat], this.about.names[seat]];
    const known = (settings.showKnown || this.about.showsKnown) && player.hand.map(rankOf).join(" ");
    const hasLost = this.touch.isOver && this.about.losers.includes(seat);
    const state = [seat === this.scene.to_move && !this.touch.isOver && "to-move", targets.includes(seat) && "target"];
    return el(
      "section.opponent",
      {
        class: state.filter(Boolean).join(" "),
        "data-place": `seat ${seat}`,
        "aria-label": name,
        onclick: targets.includes(seat) ? () => onSeat(seat) : () => this.describe(name, player, known),
      },
      el("h2", { title: name }, nameInParts(name), !player.place && el("b.count", {}, player.hand_size)),
      this.place(player) || [
        el(
          "div.fan",
          { role: "img", "aria-label": `${counted(player.hand_size, "card")} in hand` },
          times(Math.min(player.hand_size, BACKS_SHOWN), faceDown),
        ),
        this.rows(player, false),
        el("p.known", {}, known && `has ${known}`),
      ],
      hasLost ? el("p.did.loser", {}, "lost") : el("p.did", {}, player.did),
    );
  }

  /** All that a crowded table may have had to leave out. */
  describe(name, player, known) {
    const row = player.face_up.map((card) => this.card(card, {}));
    openDialog(name, [
      el("p", {}, `${counted(player.hand_size, "card")} in hand, and ${player.face_down_size} face down.`),
      known && el("p", {}, `Known to hold: ${known}.`),
      player.did && el("p", {}, `Last turn: ${player.did}.`),
      row.length > 0 && [el("h3", {}, "Face up"), el("div.spread", {}, row)],
    ]);
  }

  spread(title, cards) {
    const shown = cards.map((card) => this.card(card, {}));
    openDialog(title, cards.length ? el("div.spread", {}, shown) : el("p", {}, "There are no cards here."));
  }

  heap(name, label, count, cards, onclick) {
    const attributes = { type: onclick && "button", "data-key": name, "data-place": name, onclick };
    const caption = el("span.label", {}, label, count > 0 && el("b", {}, ` ${count}`));
    return el(
      `${onclick ? "button" : "div"}.heap.${name}`,
      attributes,
      el("span.cards", { "--count": cards.length }, cards),
      caption,
    );
  }

  middle() {
    const { pile, unnamed, gone, stock_size: stock, demands, clockwise, burned, is_glimpse: isGlimpse } = this.scene;
    const order = this.about.ranks.map(({ rank }) => rank);
    const sorted = () => [...gone].sort((one, other) => order.indexOf(rankOf(one)) - order.indexOf(rankOf(other)));
    const notes = [!isGlimpse && demands, !clockwise && "play is reversed"].filter(Boolean);
    return el(
      "div.middle",
      { class: burned && isGlimpse && "burning" },
      this.heap("stock", "Stock", stock, times(Math.min(stock, 3), faceDown)),
      this.heap(
        "pile",
        "Pile",
        pile.length,
        [
          ...pile.slice(unnamed.length * 3 - PILE_SHOWN).map((card) => this.card(card)), // it needs the room of three
          ...unnamed.map((card) => this.card(card, { "data-card": card, class: "unnamed" })),
        ],
        () => this.spread("The pile, from the bottom", pile),
      ),
      this.heap("gone", "Gone", gone.length, times(Math.min(gone.length, 3), faceDown), () =>
        this.spread("Out of the game", sorted()),
      ),
      el("p.demands", {}, notes.join(" · ")),
    );
  }

  own() {
    const player = this.scene.seats[this.about.seat];
    const hand = player.hand.map((card) => this.ownCard(card));
    return el(
      "section.own",
      { "data-place": `seat ${this.about.seat}`, "aria-label": "Your cards" },
      this.place(player) || this.rows(player, true),
      el("div.hand", { role: "group", "aria-label": "hand", "--count": hand.length }, hand),
    );
  }
}

/**
 * The parts of the table, from the far side to the near. `touch` says what the player can do there: `onCard`,
 * `onFaceDown` and `onSeat` for the `targets`; and which cards are `chosen`, `dimmed` or have `marks`.
 */
export function drawFelt(about, scene, touch = {}) {
  const felt = new Felt(about, scene, touch);
  const others = times(scene.seats.length - 1, (place) => (about.seat + place + 1) % scene.seats.length);
  return [
    el(
      "div.opponents",
      { class: others.length > 6 && "many", "--count": others.length, "--row": Math.max(about.row_size, 3) },
      others.map((seat) => felt.opponent(seat)),
    ),
    felt.middle(),
    el("p.said", {}, scene.said),
    felt.own(),
  ];
}
