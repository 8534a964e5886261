// Which screen is shown, by the address. A screen has an `element`, and may have `start`, `draw`, `leave` and `onKey`.

import { el } from "./dom.js";
import { gameScreen } from "./game.js";
import { historyScreen } from "./history.js";
import { reviewScreen } from "./review.js";
import { Refusal, ask, clearNotice } from "./server.js";
import { openSettings } from "./settings.js";
import { setupScreen } from "./setup.js";

const SCREENS = new Map(
  Object.entries({ new: setupScreen, game: gameScreen, review: reviewScreen, history: historyScreen }),
);

let screen = null;
let visits = 0;

async function screenAtAddress() {
  const [, name, ...numbers] = location.hash.split("/");
  if (SCREENS.has(name)) return SCREENS.get(name)(...numbers.map(Number));
  const { unfinished } = await ask("menu");
  history.replaceState(null, "", unfinished ? `#/game/${unfinished}` : "#/new");
  return screenAtAddress();
}

function failure(error) {
  if (!(error instanceof Refusal)) throw error;
  return {
    element: el("div.sheet", {}, el("h1", {}, "That cannot be shown"), el("p", { role: "alert" }, error.message)),
  };
}

async function show() {
  const visit = ++visits;
  clearNotice();
  document.querySelector("dialog")?.close(); // now, since one opened while the screen loads is wanted
  const next = await screenAtAddress().catch(failure);
  if (visit !== visits) return; // the player has gone on meanwhile
  screen?.leave?.();
  screen = next;
  document.querySelector("main").replaceChildren(screen.element);
  document.activeElement.blur();
  scrollTo(0, 0);
  screen.start?.();
}

document.onkeydown = (event) => {
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog");
  if (event.repeat && event.key === "Enter")
    event.preventDefault(); // or holding it would make the next move too
  else if (!isForBrowser && screen?.onKey?.(event.key.toLowerCase())) event.preventDefault();
};
document.querySelector("#settings").onclick = async () => {
  await openSettings();
  screen?.draw?.();
};
window.onhashchange = show;
show();
