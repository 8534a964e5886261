// The screen on which a position is tapped in, for advice or to play on from it.

import { face, indexFor, rankInWords } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { button, el, percent, redraw } from "./dom.js";
import { sitDown } from "./game.js";
import { keep, recall } from "./memory.js";
import { ask, reporting } from "./server.js";
import { chosenRules } from "./setup.js";

const METHODS = {
  solved: "Solved: these are exact, against perfect play.",
  searched: "Searched.",
  "played out": "Played out among good players.",
};
const suitFor = (rank) => (rank !== "joker" && rank.endsWith("r") ? "h" : "s");

function advicePage({ moves, of, method, line, assumed }) {
  const range = ({ low, high }) => high > low && el("small", {}, `${percent(low)} to ${percent(high)}`);
  const row = (move, place) =>
    el(
      "tr",
      {},
      el(
        "td",
        {},
        move.label,
        !place && el("span.tag.best", {}, "best"),
        el("small", {}, move.why ?? (place > 0 && !move.is_worse && "Too close to call.")),
      ),
      el("td", {}, percent(move.chance), range(move)),
    );
  return [
    el("table", {}, el("tr", {}, el("th", {}, "Move"), el("th", {}, `Chance of a ${of}`)), moves.map(row)),
    el("p", {}, METHODS[method], line && ` Best play begins: ${line}.`),
    el("small", {}, assumed.join(" ")),
  ];
}

class Editor {
  zones = el("div.zones");
  zone = "me hand"; // where the next card goes

  constructor(choice, rules, opponent) {
    Object.assign(this, { choice, rules, opponent });
    const saved = recall("position");
    const cards = saved && [
      saved.pile,
      saved.gone,
      ...[saved.me, ...saved.others].flatMap(({ hand, up }) => [hand, up]),
    ];
    const isUsable = cards?.flat().every((card) => rules.ranks.some(({ rank }) => rank === card));
    this.position = isUsable ? saved : this.empty();
    const key = ({ rank }) =>
      button(this.picture(rank), () => this.add(rank), {
        class: "card",
        "data-key": `add ${rank}`,
        "aria-label": `Add ${rankInWords(rank)}`,
      });
    this.element = el(
      "div.sheet.editor",
      {},
      el("h1", {}, "A position"),
      el(
        "p",
        {},
        `It is your turn, under ${rules.name} (`,
        el("a", { href: "#/new" }, "change"),
        "). Pick a place, then tap its cards in below. Tap a card to take it out.",
      ),
      this.zones,
      el(
        "div.keypad",
        {},
        el("div.ranks", { role: "group", "aria-label": "Add a card" }, rules.ranks.map(key)),
        el(
          "div.buttons",
          {},
          button("Advise me", this.advise, { class: "primary" }),
          button("Play on", this.playOn),
          button("Clear", () => this.clear()),
        ),
      ),
    );
    this.draw();
  }

  empty() {
    return { me: this.player(), others: [this.player()], pile: [], gone: [], stock: 0 };
  }

  player() {
    return { hand: [], hidden: 0, up: [], down: this.rules.layers.down };
  }

  picture(rank) {
    return face(`${rank}-${suitFor(rank)}-0`, this.rules.ranks.find((each) => each.rank === rank).powers);
  }

  cardsIn(zone) {
    const [who, layer] = zone.split(" ");
    return layer ? (this.position.others[who] ?? this.position.me)[layer] : this.position[who];
  }

  change(edit) {
    edit();
    keep("position", this.position);
    this.draw();
  }

  add(rank) {
    this.change(() => this.cardsIn(this.zone).push(rank));
  }

  async clear() {
    if ((await openDialog("Clear the position?", [], ["Keep it", "Clear"])) !== "Clear") return;
    this.change(() => Object.assign(this, { position: this.empty(), zone: "me hand" }));
  }

  onKey(key) {
    const rank = indexFor(key);
    const isRank = this.rules.ranks.some((each) => each.rank === rank);
    if (isRank) this.add(rank);
    return isRank;
  }

  asked = () => ({ ...this.choice, ...this.position, opponent: this.opponent });

  advise = reporting(async () => openDialog("Advice", advicePage(await ask("position/advice", this.asked()))));

  playOn = reporting(async () => sitDown(await ask("position/play", this.asked())));

  cardZone(zone, label) {
    const cards = this.cardsIn(zone);
    const card = (rank, place) =>
      button(this.picture(rank), () => this.change(() => cards.splice(place, 1)), {
        class: "card",
        "data-key": `${zone} ${place}`,
        "aria-label": `Take out ${rankInWords(rank)}`,
      });
    const pick = button(label, () => this.change(() => (this.zone = zone)), {
      "data-key": zone,
      "aria-pressed": String(zone === this.zone),
    });
    return el("div.zone", {}, pick, cards.map(card));
  }

  counter(owner, key, label, name) {
    const step = (by, words) =>
      button(by < 0 ? "−" : "+", () => this.change(() => (owner[key] += by)), {
        "data-key": `${words} ${name}`,
        "aria-label": `${words}: ${label}`,
        disabled: owner[key] + by < 0,
      });
    return el(
      "div.zone.counter",
      {},
      el("span", {}, label),
      step(-1, "fewer"),
      el("b", {}, owner[key]),
      step(1, "more"),
    );
  }

  opponentZones = (player, place) => {
    const { others } = this.position;
    const remove = () => {
      this.zone = "me hand";
      this.change(() => others.splice(place, 1));
    };
    return el(
      "section",
      {},
      el(
        "h2",
        {},
        place ? `Opponent ${place + 1}` : "Opponent 1, who plays next",
        others.length > 1 && button("Remove", remove, { "data-key": `remove ${place}` }),
      ),
      this.cardZone(`${place} hand`, "Known hand"),
      this.counter(player, "hidden", "Unseen in hand", `hidden ${place}`),
      this.cardZone(`${place} up`, "Face up"),
      this.counter(player, "down", "Face down", `down ${place}`),
    );
  };

  draw() {
    const { position } = this;
    redraw(
      this.zones,
      el(
        "section",
        {},
        el("h2", {}, "You"),
        this.cardZone("me hand", "Hand"),
        this.cardZone("me up", "Face up"),
        this.counter(position.me, "down", "Face down", "down"),
      ),
      el(
        "section",
        {},
        el("h2", {}, "The table"),
        this.cardZone("pile", "Pile, top last"),
        this.counter(position, "stock", "Stock", "stock"),
        this.cardZone("gone", "Gone"),
      ),
      position.others.map(this.opponentZones),
      button("Add an opponent", () => this.change(() => position.others.push(this.player()))),
    );
  }
}

export async function editorScreen(menu) {
  const choice = chosenRules(menu);
  return new Editor(choice, await ask("rules", choice), menu.lineup[0]);
}

export function practiceScreen() {
  const way = (href, title, words) => el("a.button.way", { href }, title, el("small", {}, words));
  return {
    element: el(
      "div.sheet",
      {},
      el("h1", {}, "Practise"),
      way("#/drill", "Drills", "Puzzles and your own worst moves, again and again until you get them right."),
      way(
        "#/position",
        "A position",
        "Tap in the cards from last night’s game. Get the advice, or play on from there.",
      ),
    ),
  };
}
