// What the player prefers. This browser remembers it.

import { openDialog } from "./dialogs.js";
import { el } from "./dom.js";
import { keep, recall } from "./memory.js";

const PACES = { Slow: 1800, Steady: 1000, Quick: 450, Instant: 0 }; // milliseconds for each move
const KEYS = [
  ["2 to 9, T, J, Q, K, A, *", "choose a card; again for another of its rank (* is the joker)"],
  ["then a rank", "name a card that can be any rank"],
  ["Enter", "play the chosen cards, or skip ahead"],
  ["P, F, C", "pick up or pass, flip, take a chance"],
  ["H, U, R", "hint, undo, rules"],
  ["← →, then Enter", "go to any card or button, and press it"],
  ["↓", "go to the button that plays the chosen cards"],
  ["Esc", "put the chosen cards back, and close a hint"],
];

export const settings = { pace: "Steady", tutor: false, showKnown: true, ...recall("settings") };

export function change(name, value) {
  settings[name] = value;
  keep("settings", settings);
}

export const paceInMilliseconds = () => PACES[settings.pace] ?? PACES.Steady;

function tickBox(name, label, detail) {
  const onchange = (event) => change(name, event.target.checked);
  const box = el("input", { type: "checkbox", name, checked: settings[name], onchange });
  return el("label.choice", {}, box, el("span", {}, el("b", {}, label), el("small", {}, detail)));
}

export function openSettings() {
  const paces = Object.keys(PACES).map((pace) => {
    const onchange = () => change("pace", pace);
    return el(
      "label",
      {},
      el("input", { type: "radio", name: "pace", checked: pace === settings.pace, onchange }),
      pace,
    );
  });
  return openDialog("Settings", [
    el("fieldset", {}, el("legend", {}, "The others’ pace"), el("div.segments", {}, paces)),
    tickBox("tutor", "Tutor", "Asks whether you are sure before a blunder."),
    tickBox("showKnown", "Remember cards for me", "Lists what the others were seen to take."),
    el(
      "section.keys",
      {},
      el("h3", {}, "Keys"),
      el(
        "dl",
        {},
        KEYS.map(([key, use]) => [el("dt", {}, key), el("dd", {}, use)]),
      ),
    ),
  ]);
}
