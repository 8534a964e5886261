// Drawing a card. Its name is RANK-SUIT-COPY, as in "10-h-0". A rank that is split by colour ends in r or b.

import { svg } from "./dom.js";

// Each shape fills a square of 20.
const SUITS = {
  s: [
    "spades",
    "M10 0C7 5 1 8 1 12.5a4.2 4.2 0 0 0 7.7 2.3C8.5 17 8 18.5 6.5 20h7c-1.5-1.5-2-3-2.2-5.2A4.2 4.2 0 0 0 19 12.5C19 8 13 5 10 0z",
  ],
  h: ["hearts", "M10 19.5C7 15 0.5 11 0.5 6A4.9 4.9 0 0 1 10 4.5 4.9 4.9 0 0 1 19.5 6C19.5 11 13 15 10 19.5z"],
  d: ["diamonds", "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z"],
  c: [
    "clubs",
    "M10 0a4.5 4.5 0 0 0-3.4 7.5A4.5 4.5 0 1 0 8.8 14C8.7 16.5 8 18.5 6.5 20h7c-1.5-1.5-2.2-3.5-2.3-6a4.5 4.5 0 1 0 2.2-6.5A4.5 4.5 0 0 0 10 0z",
  ],
};
const STAR = "M10 0l2.9 6.6 7.1.7-5.4 4.8 1.6 7L10 15.4l-6.2 3.7 1.6-7L0 7.3l7.1-.7z";
const CROWNS = {
  J: "M3 9Q3 3.5 8.8 3a1.6 1.6 0 1 1 2.4 0Q17 3.5 17 9z",
  Q: "M2 9 0 3 4 5.5 5.5 1 8 5 10 0 12 5 14.5 1 16 5.5 20 3 18 9z",
  K: "M2 9 0 1 6 5 10 0 14 5 20 1 18 9z",
};
const RANK_WORDS = { J: "jack", Q: "queen", K: "king", A: "ace" };
const COLOURS = { r: "red", b: "black" };
const POWER_WORDS = {
  transparent: "glass",
  "strictly-lower": "lower",
  "give-pile": "attack",
  "skip-each": "skip",
  "reverse-each": "reverse",
  "choose-direction": "direction",
};

export const rankOf = (card) => card.split("-")[0];

/** The rank as it is printed, whatever its colour. */
export const indexOf = (rank) => (rank === "joker" ? rank : rank.replace(/[rb]$/, ""));

/** The printed rank that a key stands for. */
export const indexFor = (key) => ({ t: "10", 0: "10", "*": "joker" })[key] ?? key.toUpperCase();

/** "red" or "black", for a rank that is split. */
export const colourOf = (rank) => COLOURS[rank.slice(indexOf(rank).length)];

const wordFor = (rank) => RANK_WORDS[indexOf(rank)] ?? indexOf(rank);

export const rankInWords = (rank) => [colourOf(rank), wordFor(rank)].filter(Boolean).join(" ");

/** A stand-in on the pile has been `named` as another rank. */
export function nameOf(card, named) {
  const [rank, suit] = card.split("-");
  const name = rank === "joker" ? rank : `${wordFor(rank)} of ${SUITS[suit][0]}`;
  return named ? `${name} as ${rankInWords(named)}` : name;
}

function shape(d, x, y, size, attributes = {}) {
  return svg("path", { d, transform: `translate(${x - size / 2} ${y}) scale(${size / 20})`, ...attributes });
}

function blank(kind, ...parts) {
  const paper = svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 69, height: 97, rx: 7 });
  return svg("svg", { class: kind, viewBox: "0 0 70 98", "aria-hidden": "true" }, paper, parts);
}

/** One word of what it does, since that differs from table to table. */
function powerBand(powers) {
  const power = powers.findLast((each) => each !== "wild") ?? powers[0];
  return (
    power && [
      svg("path", { class: "band", d: "M1 80h68v10.5a6.5 6.5 0 0 1-6.5 6.5h-55A6.5 6.5 0 0 1 1 90.5z" }),
      svg("text", { class: "power", x: 35, y: 92.5 }, POWER_WORDS[power] ?? power),
    ]
  );
}

/** A stand-in has the rank `named` in its corner, which is all that shows of a covered card, and its own over the pip. */
export function face(card, powers, named) {
  const [rank, suit] = card.split("-");
  const index = indexOf(named ?? rank);
  const pip = rank === "joker" ? STAR : SUITS[suit][1];
  const lift = powers.length ? 11 : 0;
  return blank(
    `face ${named || rank === "joker" ? "joker" : "hd".includes(suit) ? "red" : "black"}`,
    svg("text", { class: `index length-${index.length} ${colourOf(named ?? "") ?? ""}`, x: 5, y: 25 }, index),
    shape(named ? STAR : pip, 14, 31, 15, { class: "corner" }),
    named
      ? svg("text", { class: "really", x: 46, y: 51 - lift }, indexOf(rank))
      : CROWNS[index] && shape(CROWNS[index], 45, 40 - lift, 28, { class: "crown" }),
    shape(pip, 45, 55 - lift, 33),
    powerBand(powers),
  );
}

export function back() {
  const lattice = [21, 49, 77].flatMap((y) => [21, 49].map((x) => shape(SUITS.d[1], x, y - 9, 18)));
  const between = [35, 63].map((y) => shape(SUITS.d[1], 35, y - 9, 18));
  return blank("back", svg("rect", { class: "cloth", x: 5, y: 5, width: 60, height: 88, rx: 4 }), lattice, between);
}
