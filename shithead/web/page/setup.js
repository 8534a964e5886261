// The screen on which the rules and the opponents are chosen.

import { openRuleSheet } from "./dialogs.js";
import { button, el, redraw } from "./dom.js";
import { sitDown } from "./game.js";
import { Refusal, ask, reporting } from "./server.js";

let latest = null; // the choices that were last made on this page

function select(label, key, value, options, onchange) {
  const element = el(
    "select",
    { "aria-label": label, "data-key": key, onchange: () => onchange(element.value) },
    options,
  );
  element.value = value;
  return element;
}

const option = ({ name }) => el("option", { value: name }, name);
const describe = (choices, chosen) => el("small", {}, choices.find(({ name }) => name === chosen).description);

export async function setupScreen() {
  const menu = await ask("menu");
  const isOffered = latest && menu.rule_sets.some(({ name }) => name === latest.rules);
  const stillSeated = latest?.opponents.every((each) => menu.opponents.some(({ name }) => name === each));
  const choice =
    isOffered && stillSeated ? latest : { rules: menu.rule_sets[0].name, house_rules: [], opponents: menu.lineup };
  latest = choice;
  const [opponents, rules, summary] = [el("div.lineup"), el("div"), el("summary")];
  const warnings = el("div.warnings", { role: "status" });
  const askRules = () => ask("rules", { rules: choice.rules, house_rules: choice.house_rules });
  let checks = 0;

  async function drawWarnings() {
    const check = ++checks;
    const sheet = await askRules().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { warnings: [error.message] };
    });
    if (check === checks) redraw(warnings, ...sheet.warnings.map((words) => el("p.warning", {}, words)));
  }

  function drawOpponents() {
    const change = (edit) => (value) => {
      edit(value);
      drawOpponents();
    };
    const groups = () =>
      [
        ["Levels", true],
        ["Strategies", false],
      ].map(([label, isLevel]) =>
        el("optgroup", { label }, menu.opponents.filter((each) => each.is_level === isLevel).map(option)),
      );
    const row = (name, place) =>
      el(
        "div.seat",
        {},
        select(
          `Opponent ${place + 1}`,
          `opponent ${place}`,
          name,
          groups(),
          change((value) => (choice.opponents[place] = value)),
        ),
        button(
          "Remove",
          change(() => choice.opponents.splice(place, 1)),
          { disabled: choice.opponents.length === 1, "data-key": `remove ${place}` },
        ),
        choice.opponents.indexOf(name) === place && describe(menu.opponents, name),
      );
    const add = change(() => choice.opponents.push(choice.opponents.at(-1)));
    redraw(
      opponents,
      choice.opponents.map(row),
      button("Add an opponent", add, { disabled: choice.opponents.length === menu.most_opponents }),
    );
  }

  function drawRules() {
    const onchange = (name) => {
      choice.rules = name;
      drawRules();
    };
    redraw(
      rules,
      select("Rule set", "rules", choice.rules, menu.rule_sets.map(option), onchange),
      describe(menu.rule_sets, choice.rules),
    );
    summary.textContent = `House rules: ${choice.house_rules.join(", ") || "none"}`;
    drawWarnings();
  }

  function houseRule({ name, description }) {
    const onchange = (event) => {
      choice.house_rules = [
        ...choice.house_rules.filter((each) => each !== name),
        ...(event.target.checked ? [name] : []),
      ];
      drawRules();
    };
    const box = el("input", { type: "checkbox", name, checked: choice.house_rules.includes(name), onchange });
    return el("label.choice", {}, box, el("span", {}, el("b", {}, name), el("small", {}, description)));
  }

  const readRules = reporting(async () => openRuleSheet(await askRules()));
  const deal = reporting(async ({ target }) => {
    target.disabled = true;
    try {
      sitDown(await ask("games", choice));
    } finally {
      target.disabled = false;
    }
  });

  drawOpponents();
  drawRules();
  const element = el(
    "div.sheet.setup",
    {},
    el("h1", {}, "A new game"),
    menu.unfinished &&
      el(
        "p.aside",
        {},
        "You have a game going. ",
        el("a", { href: `#/game/${menu.unfinished}` }, "Carry on with it"),
        ", or find it later under History.",
      ),
    el(
      "div.columns",
      {},
      el("section", {}, el("h2", {}, "Opponents, from your left"), opponents),
      el("section", {}, el("h2", {}, "Rules"), rules),
    ),
    el("details", {}, summary, el("div.house-rules", {}, menu.house_rules.map(houseRule))),
    el("div.buttons", {}, warnings, button("Deal", deal, { class: "primary" }), button("Read the rules", readRules)),
  );
  return { element };
}
