// The screen that steps through the player's decisions in a finished game.

import { lineChart } from "./chart.js";
import { announce, button, counted, el, percent, points, redraw, signed } from "./dom.js";
import { drawFelt } from "./felt.js";
import { sitDown } from "./game.js";
import { deleteGame } from "./history.js";
import { askAsSeat, listen } from "./line.js";
import { cardsFor } from "./picking.js";
import { ask, reporting } from "./server.js";

const when = (step) => (step.number ? `Move ${step.number}` : "The exchange");

function verdict({ was_choice: wasChoice, cost, mark, played }) {
  if (!wasChoice) return `${played.label}: your only move.`;
  if (!cost) return `${played.label}: the best move.`;
  const loss = cost < 0.0005 ? "next to nothing" : `${points(cost)} points`;
  return `${played.label}: ${mark ? `a ${mark}` : "good enough"}, which cost ${loss}.`;
}

export async function reviewScreen(menu, number, first) {
  return new ReviewScreen(await ask(`games/${number}/review`), first, `#/review/${number}`);
}

/** Of the game that has just ended at a shared table. The next deal calls the player back. */
export async function sharedReviewScreen(menu, first) {
  const review = await askAsSeat("review").catch(() => null);
  if (!review) return { goTo: "#/party" };
  const screen = new ReviewScreen(review, first, "#/our-review");
  const hear = ({ table }) => table?.number === screen.review.number || location.replace("#/party");
  const start = () => {
    listen(hear);
    screen.showStep(screen.place);
  };
  return Object.assign(screen, { isShared: true, start, leave: () => listen(null) });
}

class ReviewScreen {
  felt = el("div.felt");
  summary = el("section.panel.summary");
  stepping = el("section.panel.stepping");
  decision = el("section.panel.decision");
  element = el("div.review", {}, this.summary, el("div.table", {}, this.felt), this.stepping, this.decision);

  constructor(review, first, address) {
    const costs = review.steps.map((step) => (step.mark ? step.cost : 0));
    Object.assign(this, { review, address, worst: costs.indexOf(Math.max(...costs)) });
    this.place = first === undefined ? this.worst : Number(first) - 1;
  }

  start() {
    this.showStep(this.place);
  }

  go(place) {
    this.showStep(place);
    this.felt.scrollIntoView({ block: "nearest" });
  }

  showStep(place) {
    const { steps } = this.review;
    this.place = Math.max(0, Math.min(place || 0, steps.length - 1));
    history.replaceState(null, "", `${this.address}/${this.place + 1}`);
    this.draw();
  }

  /** After the last one it goes round to the first. */
  nextMistake() {
    const marked = this.review.steps.flatMap((step, place) => (step.mark ? [place] : []));
    this.go(marked.find((place) => place > this.place) ?? marked[0] ?? this.place);
  }

  playOn = reporting(async () =>
    sitDown(await ask(`games/${this.review.number}/play-on`, { decision: this.review.steps[this.place].decision })),
  );

  remove = reporting(async () => (await deleteGame(this.review.number)) && location.replace("#/history"));

  draw() {
    const step = this.review.steps[this.place];
    redraw(this.summary, this.overview());
    if (!step) return redraw(this.decision, el("p", {}, "The game ended before you had a move."));
    redraw(this.felt, drawFelt(this.review, step.scene, { marks: this.marks(step) }));
    redraw(this.stepping, this.stepper(step));
    redraw(this.decision, this.details(step));
    announce(`${when(step)}. ${verdict(step)}`);
  }

  marks({ scene, played, best }) {
    const { hand, face_up: row } = scene.seats[this.review.seat];
    const marked = (move, mark) => cardsFor(move.ranks, [...hand, ...row]).map((card) => [card, mark]);
    return Object.fromEntries([...marked(played, "played"), ...marked(best, "best")]);
  }

  overview() {
    const { steps, result, cost, luck, failing, number, rules, branch_of: branchOf } = this.review;
    const origin = branchOf && [", played on from ", el("a", { href: `#/review/${branchOf}` }, `game ${branchOf}`)];
    const count = (mark) => counted(steps.filter((step) => step.mark === mark).length, mark);
    const figure = (name, value, note) =>
      el("div", {}, el("dt", {}, name), el("dd", {}, el("b", {}, value), el("small", {}, note)));
    return [
      el("div", {}, el("small.which", {}, `Game ${number} · ${rules.name}`, origin), el("h1", {}, result)),
      el(
        "dl.figures",
        {},
        figure("Your play cost", `${points(cost)} points`, `${count("blunder")}, ${count("slip")}`),
        figure("Your luck", `${signed(luck)} points`, luck < 0 ? "against you" : "in your favour"),
      ),
      el(
        "small",
        {},
        `A point is one game in a hundred: a move that costs 5 takes your chance of ${failing} from, say, 20% to 25%.`,
      ),
      steps[this.worst]?.mark &&
        button("Go to your worst move", () => this.go(this.worst), {
          "data-key": "worst",
        }),
      lineChart({
        ends: [steps[0], steps.at(-1)].map((step) => (step ? when(step).toLowerCase() : "")),
        legend: el("span", {}, el("i.slip"), "slip", el("i.blunder"), "blunder"),
        title: `Your chance of ${failing} after each move`,
        top: 1,
        guides: [0, 0.5, 1].map((value) => ({ value, label: `${100 * value}%` })),
        points: steps.map((step, place) => ({
          value: step.chance,
          label: `${when(step)}. ${verdict(step)}`,
          kind: `${step.mark ?? "plain"} ${place === this.place ? "current" : ""}`,
          isMarked: Boolean(step.mark),
          onclick: () => this.go(place),
        })),
      }),
    ];
  }

  stepper(step) {
    const { steps } = this.review;
    return [
      el(
        "div.stepper",
        {},
        button("‹ Back", () => this.go(this.place - 1), { disabled: !this.place }),
        el("h2", {}, when(step)),
        button("Next ›", () => this.go(this.place + 1), { disabled: this.place === steps.length - 1 }),
      ),
      el("p.verdict", { class: step.mark }, verdict(step)),
      step.why && el("p.why", {}, step.why),
    ];
  }

  details(step) {
    const { steps, failing } = this.review;
    const best = step.options.find(({ move }) => move === step.best.move);
    const row = (option, place) =>
      el(
        "tr",
        {},
        el(
          "td",
          {},
          option.label,
          (step.cost ? !place : option.was_played) && el("span.tag.best", {}, "best"),
          option.was_played && el("span.tag.played", {}, "played"),
        ),
        el("td", {}, percent(option.chance)),
      );
    return [
      el(
        "div.buttons",
        {},
        button("Next mistake", () => this.nextMistake(), { disabled: !steps.some(({ mark }) => mark) }),
        this.isShared
          ? el("a.button.primary", { href: "#/party" }, "Back to the table")
          : button("Play on from here", this.playOn, { class: "primary" }),
      ),
      el("table", {}, el("tr", {}, el("th", {}, "Move"), el("th", {}, `Chance of ${failing}`)), step.options.map(row)),
      step.method === "solved" && el("p", {}, "This ending is solved: the chances are exact, against perfect play."),
      best.line && el("p.line", {}, `After “${best.label}”, best play begins: ${best.line}.`),
      step.earlier.length > 0 && [
        el("h3", {}, "What led to it"),
        el(
          "ol.log",
          {},
          step.earlier.map((words) => el("li", {}, words)),
        ),
      ],
      !this.isShared && button("Delete this game", this.remove),
    ];
  }

  onKey(key) {
    const places = { arrowleft: this.place - 1, arrowright: this.place + 1, home: 0, end: Infinity };
    if (key in places) this.go(places[key]);
    return key in places;
  }
}
