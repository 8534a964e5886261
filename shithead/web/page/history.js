// The screen of all the games so far.

import { lineChart } from "./chart.js";
import { counted, el, points, redraw, signed } from "./dom.js";
import { ask, reporting } from "./server.js";

const SMOOTHED_OVER = 5;
const MOST_CHARTED = 60;

const addressOf = (game) => `#/${game.over ? "review" : "game"}/${game.number}`;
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
  if (hasLoser) return lost ? "Lost" : "Got out";
  return lost ? "Beaten" : "Won";
}

function row(game) {
  const day = new Date(game.started).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const help = [game.hints && counted(game.hints, "hint"), game.undos && counted(game.undos, "undo")];
  const about = [
    game.rules,
    `against ${lineup(game.opponents)}`,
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
    el("td", {}, game.over && points(game.cost)),
    el("td", {}, game.over && signed(game.luck)),
  );
}

export async function historyScreen() {
  const { games, faults, trend } = await ask("history");
  const whole = games.filter((game) => game.over && !game.branch_of);
  const [level, chart] = [el("p.level", {}, "Working out your level…"), el("div")];
  const drawChart = (levels) => whole.length > 1 && redraw(chart, progressChart(whole.slice(-MOST_CHARTED), levels));
  const headings = ["Game", "Result", "Cost", "Luck"].map((heading) => el("th", {}, heading));
  const played = [
    level,
    el("p", {}, whole.length > 0 && `You lost ${sum(whole, "lost")} of ${counted(whole.length, "game")}. `, trend),
    chart,
    el("table", {}, el("tr", {}, headings), games.toReversed().map(row)),
    el("small", {}, "Cost and luck are in points of your chances, at a first look. Open a game for a closer one."),
  ];
  const element = el(
    "div.sheet.history",
    {},
    el("h1", {}, "Your games"),
    faults.map((fault) => el("p.warning", {}, `Left out: ${fault}`)),
    games.length ? played : el("p", {}, "There are none yet. ", el("a", { href: "#/new" }, "Play one"), "."),
  );
  const start = reporting(async () => {
    drawChart([]);
    const found = await ask("level", undefined, { isSlow: true });
    redraw(level, levelInWords(found));
    drawChart(found.levels);
  });
  return { element, start };
}
