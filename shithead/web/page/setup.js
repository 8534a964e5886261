// The screen on which the rules and the opponents are chosen.

import { openRuleSheet } from "./dialogs.js";
import { button, el, redraw } from "./dom.js";
import { sitDown } from "./game.js";
import { listen } from "./line.js";
import { keep, recall } from "./memory.js";
import { peopleList } from "./people.js";
import { Refusal, ask, reporting } from "./server.js";

const flagsOf = (menu) => JSON.stringify([menu.rule_sets, menu.lineup]);

/** The choices that were last made in this browser, unless the table has since been opened with other flags. */
function lastChoice(menu) {
  const { flags, choice } = recall("form") ?? {};
  const isOffered =
    flags === flagsOf(menu) && choice.opponents.every((each) => menu.opponents.some(({ name }) => name === each));
  return isOffered ? choice : { rules: menu.rule_sets[0].name, house_rules: [], opponents: [...menu.lineup] };
}

export function chosenRules(menu) {
  const { rules, house_rules: houseRules } = lastChoice(menu);
  return { rules, house_rules: houseRules };
}

/** The friends who have taken a seat, with the host's own name and whether anyone may ask for hints. */
class Friends {
  list = el("div");
  guests = 0;
  name = el("input.name", {
    id: "name",
    maxlength: 20,
    value: recall("name") ?? "Host",
    oninput: () => keep("name", this.name.value),
  });
  hints = el("input", {
    type: "checkbox",
    name: "hints",
    checked: recall("hints"),
    onchange: () => keep("hints", this.hints.checked),
  });
  element = el(
    "section.friends",
    {},
    el("h2", {}, "Friends, who take the place of opponents"),
    this.list,
    el("label", { for: "name" }, "Your name"),
    this.name,
    el("label.choice", {}, this.hints, "Everyone may ask for hints"),
  );

  hear(state) {
    this.guests = state.people.length - 1;
    redraw(this.list, peopleList(state));
  }

  async deal(choice) {
    await ask("party/deal", { ...choice, name: this.name.value, hints: this.hints.checked });
    location.hash = "#/party";
  }
}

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

export function setupScreen(menu) {
  const [choice, friends] = [lastChoice(menu), menu.party && new Friends()];
  const [opponents, rules, summary] = [el("div.lineup"), el("div"), el("summary")];
  const warnings = el("div.warnings", { role: "status" });
  const askRules = (more) => ask("rules", { rules: choice.rules, house_rules: choice.house_rules, ...more });
  let checks = 0;

  async function drawWarnings() {
    const check = ++checks;
    keep("form", { flags: flagsOf(menu), choice });
    const players = 1 + Math.max(choice.opponents.length, friends?.guests ?? 0);
    const sheet = await askRules({ players }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { warnings: [error.message] };
    });
    if (check === checks) redraw(warnings, ...sheet.warnings.map((words) => el("p.warning", {}, words)));
  }

  function drawOpponents() {
    const change = (edit) => (value) => {
      edit(value);
      drawOpponents();
      drawWarnings();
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
      if (friends?.guests) await friends.deal(choice);
      else sitDown(await ask("games", choice));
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
    (menu.shared ?? menu.unfinished) &&
      el(
        "p.aside",
        {},
        "You have a game going. ",
        el("a", { href: `#/game/${menu.shared ?? menu.unfinished}` }, "Carry on with it"),
        ", or find it later under History.",
      ),
    friends?.element,
    el(
      "div.columns",
      {},
      el("section", {}, el("h2", {}, "Opponents, from your left"), opponents),
      el("section", {}, el("h2", {}, "Rules"), rules),
    ),
    el("details", {}, summary, el("div.house-rules", {}, menu.house_rules.map(houseRule))),
    el("div.buttons", {}, warnings, button("Deal", deal, { class: "primary" }), button("Read the rules", readRules)),
  );
  const hear = (state) => {
    friends.hear(state);
    drawWarnings();
  };
  return { element, start: () => friends && listen(hear), leave: () => friends && listen(null) };
}
