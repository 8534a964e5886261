// Which screen is shown, by the address. One is made from the menu and the rest of the address. It has an `element`, or
// else `goTo`, and may have `start`, `draw`, `leave`, `onKey` and `onResize`.

import { el } from "./dom.js";
import { drillScreen } from "./drills.js";
import { editorScreen, practiceScreen } from "./editor.js";
import { gameScreen } from "./game.js";
import { historyScreen } from "./history.js";
import { seatFor } from "./line.js";
import { joinScreen, partyScreen } from "./party.js";
import { reviewScreen, sharedReviewScreen } from "./review.js";
import { Refusal, ask, clearNotice } from "./server.js";
import { openSettings } from "./settings.js";
import { settle } from "./settling.js";
import { setupScreen } from "./setup.js";

const FOR_GUESTS = { join: joinScreen, party: partyScreen, "our-review": sharedReviewScreen };
const FOR_KEEPER = {
  new: setupScreen,
  game: gameScreen,
  review: reviewScreen,
  history: historyScreen,
  practice: practiceScreen,
  drill: drillScreen,
  position: editorScreen,
};

let screen = null;
let visits = 0;

function usualAddress(menu) {
  if (menu.is_guest || menu.shared) return "#/party";
  return menu.resumes && !menu.party ? `#/game/${menu.unfinished}` : "#/new";
}

async function screenAtAddress(menu) {
  document.body.dataset.site = menu.is_guest ? "guest" : "keeper";
  const screens = { ...(!menu.is_guest && FOR_KEEPER), ...((seatFor(menu) || menu.is_guest) && FOR_GUESTS) };
  const [, name, ...rest] = location.hash.split("/");
  const isShared = name === "game" && Number(rest[0]) === menu.shared;
  const next =
    Object.hasOwn(screens, name) && !isShared ? await screens[name](menu, ...rest) : { goTo: usualAddress(menu) };
  if (!next.goTo) return next;
  history.replaceState(null, "", next.goTo);
  return screenAtAddress(menu);
}

function failure(error) {
  if (!(error instanceof Refusal)) throw error;
  const onward =
    document.body.dataset.site === "keeper" && el("p", {}, el("a", { href: "#/history" }, "Your other games"));
  return {
    element: el(
      "div.sheet",
      {},
      el("h1", {}, "That cannot be shown"),
      el("p", { role: "alert" }, error.message),
      onward,
    ),
  };
}

async function show() {
  const visit = ++visits;
  clearNotice();
  document.querySelector("dialog")?.close(); // now, since one opened while the screen loads is wanted
  const next = await ask("menu").then(screenAtAddress).catch(failure);
  if (visit !== visits) return; // the player has gone on meanwhile
  if (screen) settle();
  screen?.leave?.();
  screen = next;
  document.querySelector("main").replaceChildren(screen.element);
  document.activeElement.blur();
  scrollTo(0, 0);
  screen.start?.();
}

document.onkeydown = (event) => {
  const isTyping = event.target.matches("input, select");
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || isTyping || document.querySelector("dialog");
  const wouldPress = event.key === "Enter" || (event.key === " " && event.target.matches("button"));
  const isHeld = event.repeat && !event.key.startsWith("Arrow"); // which must not answer the next question too
  if (isHeld ? wouldPress : !isForBrowser && screen?.onKey?.(event.key.toLowerCase())) event.preventDefault();
};
document.querySelector("#settings").onclick = async () => {
  await openSettings();
  screen?.draw?.();
};
window.onresize = () => screen?.onResize?.();
window.onhashchange = show;
show();
