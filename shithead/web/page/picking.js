// The cards that the player has picked so far, and the moves that they could make. The server alone knows the rules.

import { rankOf } from "./cards.js";
import { keep, recall } from "./memory.js";

const MOST_OFFERED = 4;

/** One card for each of these ranks, or null if there are too few. */
export function cardsFor(ranks, cards) {
  const left = [...cards];
  const found = ranks.map((rank) => {
    const place = left.findIndex((card) => rankOf(card) === rank);
    return place < 0 ? null : left.splice(place, 1)[0];
  });
  return found.includes(null) ? null : found;
}

const isPartOf = (cards, move) => cardsFor(cards.map(rankOf), move.ranks) !== null;

/** Any decision but the exchange. */
export class Picking {
  chosen = [];
  named = null; // the rank that the player has given a stand-in

  constructor(player, { moves, why_not: whyNot }) {
    Object.assign(this, { player, moves, whyNot });
    this.held = [...player.hand, ...player.face_up];
    const isAboutCards = !moves.some((move) => ["call", "at"].includes(move.word));
    this.dimmed = (player.hand.length ? player.hand : player.face_up).filter((card) => isAboutCards && whyNot[card]);
  }

  #fits(cards) {
    return this.moves.some((move) => isPartOf(cards, move));
  }

  #isPicked = (move) => move.ranks.length === this.chosen.length && isPartOf(this.chosen, move);

  /** The ranks to choose among, if the picked cards or a turned one could be laid as several. */
  get names() {
    const names = this.moves.filter((move) => move.named && this.#isPicked(move)).map((move) => move.named);
    return names.length > 1 ? names : [];
  }

  /** Those that take face-up cards with the pile. */
  get pickups() {
    const moves = this.moves.filter((move) => move.word === "pickup" && move.ranks.length);
    return moves.map((move) => ({ ...move, cards: cardsFor(move.ranks, this.held) }));
  }

  name(rank) {
    this.named = rank;
    this.suggested = null;
  }

  /** Returns why the card cannot be laid, if it cannot. It may still go with the pile. */
  tap(card) {
    const isCovered = this.player.hand.length && this.player.face_up.includes(card);
    this.name(null);
    if (this.chosen.includes(card)) this.chosen = this.chosen.filter((each) => each !== card);
    else if (isCovered && this.whyNot[card]) return this.whyNot[card];
    else if (isCovered)
      this.chosen = [...new Set([...this.player.hand, ...this.chosen, card])]; // it goes with them all
    else this.chosen = [[...this.chosen, card], [card]].find((cards) => this.#fits(cards)) ?? [];
    return this.whyNot[card];
  }

  choose(move) {
    this.chosen = cardsFor(move.ranks, this.held);
    this.named = move.named;
    this.suggested = move.move;
  }

  putBack() {
    this.chosen = [];
    this.name(null);
  }

  /** The moves to show as buttons, each with its very cards. The one that is `ready` is just what was picked. */
  offers() {
    const { names } = this;
    const moves = this.moves.filter((move) => !move.named || !names.length || move.named === this.named);
    const withCards = moves.filter((move) => move.ranks.length);
    const needsNoPicking = withCards.length <= MOST_OFFERED && withCards.every((move) => move.word);
    const fitting = withCards.filter((move) => (this.chosen.length ? isPartOf(this.chosen, move) : needsNoPicking));
    // A lay with a stand-in has a long label, so it waits for its cards to be picked unless it is the only way.
    const usual = fitting.filter((move) => !move.named || this.#isPicked(move));
    const fewestFirst = (usual.some((move) => !move.word) ? usual : fitting).sort(
      (one, other) => one.ranks.length - other.ranks.length,
    );
    const shown = [...fewestFirst.slice(0, MOST_OFFERED), ...moves.filter((move) => !move.ranks.length)];
    const ready =
      shown.find(({ move }) => move === this.suggested) ??
      shown.find((move) => this.#isPicked(move) && (names.length ? move.named : this.chosen.length)) ??
      (this.moves.length === 1 && shown[0]);
    const cards = [...new Set([...this.chosen, ...this.held])];
    return shown.map((move) => ({ ...move, cards: cardsFor(move.ranks, cards), ready: move === ready }));
  }
}

/** Cards change places on the table, and the server hears only how they end up. A reload keeps them as they lie. */
export class Exchanging {
  chosen = [];
  dimmed = [];
  names = [];
  pickups = [];

  constructor(player, { number, row_size: rowSize, stacks }) {
    Object.assign(this, { player: structuredClone(player), rowSize, stacks });
    this.key = JSON.stringify([number, this.held]);
    const draft = recall("exchange");
    if (draft?.key === this.key) this.player = draft.player;
  }

  #keep() {
    keep("exchange", { key: this.key, player: this.player });
  }

  get held() {
    return [...this.player.hand, ...this.player.face_up];
  }

  tap(card) {
    const { hand, face_up: row } = this.player;
    const [other] = this.chosen;
    this.chosen = [];
    if (row.length < this.rowSize) {
      const [from, to] = hand.includes(card) ? [hand, row] : [row, hand];
      to.push(...from.splice(from.indexOf(card), 1));
    } else if (other && hand.includes(other) !== hand.includes(card)) {
      if (this.stacks && rankOf(card) === rankOf(other))
        return "To stack these two, press Ready first. You will be asked.";
      const [held, shown] = hand.includes(card) ? [card, other] : [other, card];
      hand[hand.indexOf(held)] = shown;
      row[row.indexOf(shown)] = held;
    } else if (other !== card) {
      this.chosen = [card];
    }
    this.#keep();
  }

  choose(move) {
    const row = cardsFor(move.ranks, [...this.player.face_up, ...this.player.hand]);
    Object.assign(this.player, { hand: this.held.filter((card) => !row.includes(card)), face_up: row });
    this.#keep();
    this.putBack();
  }

  putBack() {
    this.chosen = [];
  }

  offers() {
    const cards = this.player.face_up;
    const move = `up ${cards.map(rankOf).join(" ")}`;
    return cards.length < this.rowSize ? [] : [{ move, word: "up", label: "Ready to play", cards, ready: true }];
  }
}
