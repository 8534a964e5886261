// The screen of all the games so far.

import { lineChart } from "./chart.js";
import { openDialog } from "./dialogs.js";
import { button, counted, el, points, redraw, signed } from "./dom.js";
import { ask, reporting } from "./server.js";

const SMOOTHED_OVER = 5;
const MOST_CHARTED = 60;
const DAYS = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

const addressOf = (game) => `#/${game.over ? "review" : "game"}/${game.number}`;
const isJudged = (game) => game.over && game.cost !== null;
const sum = (games, key) => games.reduce((total, game) => total + game[key], 0);
const costOfChoice = (games) => sum(games, "cost") / (sum(games, "decisions") || 1);

function levelInWords({ level, level_low: low, level_high: high, games, fewest_games: fewest }) {
  if (!level) return `You get a level after ${fewest} whole games.`;
  const range = low === high ? "" : ` It could be anywhere from ${low} to ${high}.`;
  return ["Over your last ", counted(games, "game"), ", your level is ", el("b", {}, level), `.${range}`];
}

function progressChart(games, levels) {
  const costs = games.map((game) => costOfChoice([game]));
  return lineChart({
    title: `What a choice cost you in each game. Lower is better; the line is the mean of the last ${SMOOTHED_OVER}.`,
    top: 1.1 * Math.max(0.001, ...costs, ...levels.map(({ cost }) => cost)),
    guides: levels.map(({ level, cost }) => ({ value: cost, label: level })),
    trend: games.map((_, place) => costOfChoice(games.slice(Math.max(0, place + 1 - SMOOTHED_OVER), place + 1))),
    ends: [games[0], games.at(-1)].map(({ number }) => `game ${number}`),
    points: games.map((game, place) => ({
      value: costs[place],
      label: `Game ${game.number}: ${(100 * costs[place]).toFixed(2)} points a choice`,
      onclick: () => (location.hash = addressOf(game)),
    })),
  });
}

function lineup(names) {
  const countOf = (name) => names.filter((each) => each === name).length;
  return [...new Set(names)].map((name) => (countOf(name) > 1 ? `${countOf(name)} × ${name}` : name)).join(", ");
}

function outcome({ lost, has_loser: hasLoser }) {
  if (lost === null) return "…";
  if (hasLoser) return lost ? "Lost" : "Got out";
  return lost ? "Beaten" : "Won";
}

function row(game, remove) {
  const day = Date.parse(game.started) ? DAYS.format(new Date(game.started)) : "";
  const help = [game.hints && counted(game.hints, "hint"), game.undos && counted(game.undos, "undo")];
  const about = [
    game.rules,
    game.friends.length ? `with ${game.friends.join(", ")}` : `against ${lineup(game.opponents)}`,
    game.branch_of && `played on from game ${game.branch_of}`,
    ...help,
  ];
  return el(
    "tr",
    {},
    el(
      "td",
      {},
      el("a", { href: addressOf(game) }, `Game ${game.number}`),
      ` · ${day.replace(" ", "\u00a0")}`,
      el("small", {}, about.filter(Boolean).join(" · ")),
    ),
    el(
      "td",
      { class: game.lost && "lost" },
      game.over ? outcome(game) : el("a", { href: addressOf(game) }, "Carry on"),
    ),
    el("td", {}, isJudged(game) && points(game.cost)),
    el("td", {}, isJudged(game) && signed(game.luck)),
    el(
      "td",
      {},
      button("✕", () => remove(game.number), {
        class: "delete",
        "aria-label": `Delete game ${game.number}`,
        "data-key": `delete ${game.number}`,
      }),
    ),
  );
}

/** Resolves to whether the player went through with it. */
export async function deleteGame(number) {
  const words = el("p", {}, "It will no longer count. Its file moves to the folder “deleted”, beside the others.");
  const isSure = (await openDialog(`Delete game ${number}?`, words, ["Keep it", "Delete"])) === "Delete";
  return isSure && ask(`games/${number}/delete`, {});
}

class HistoryScreen {
  element = el("div.sheet.history");
  level = el("p.level", {}, "Working out your level…");
  levels = [];

  constructor(history) {
    this.history = history;
  }

  /** Games that have not been judged before get their figures a few at a time. */
  start = reporting(async () => {
    this.draw();
    const found = await ask("level", undefined, { isSlow: true });
    redraw(this.level, levelInWords(found));
    this.levels = found.levels;
    this.draw();
    while (this.history.unjudged && this.element.isConnected) await this.refresh();
  });

  async refresh() {
    this.history = await ask("history", undefined, { isSlow: true });
    this.draw();
  }

  remove = reporting(async (number) => {
    if (!(await deleteGame(number))) return;
    await this.refresh();
    await this.start();
  });

  draw() {
    const { games, faults, trend } = this.history;
    const whole = games.filter((game) => isJudged(game) && !game.branch_of);
    const headings = ["Game", "Result", "Cost", "Luck", ""].map((heading) => el("th", {}, heading));
    const played = [
      this.level,
      el("p", {}, whole.length > 0 && `You lost ${sum(whole, "lost")} of ${counted(whole.length, "game")}. `, trend),
      whole.length > 1 && progressChart(whole.slice(-MOST_CHARTED), this.levels),
      el("table", {}, el("tr", {}, headings), games.map((game) => row(game, this.remove)).reverse()),
      el(
        "small",
        {},
        "Cost and luck are in points, each one game in a hundred, at a first look. Open a game for a closer one.",
      ),
    ];
    redraw(
      this.element,
      el("h1", {}, "Your games"),
      faults.map((fault) => el("p.warning", {}, `Left out: ${fault}`)),
      games.length ? played : el("p", {}, "There are none yet. ", el("a", { href: "#/new" }, "Play one"), "."),
    );
  }
}

export async function historyScreen() {
  return new HistoryScreen(await ask("history"));
}
