// Playing at a table by the keyboard.

import { indexFor, indexOf, rankOf } from "./cards.js";
import { openRuleSheet } from "./dialogs.js";
import { Exchanging } from "./picking.js";
import { isSettling } from "./settling.js";

const MOVE_KEYS = { p: ["pickup", "pass", "stop", "wait"], f: ["flip"], c: ["chance"] };

/** That rank for a stand-in; else its next card that is not yet picked, or with all picked, one to put back. */
function pick(screen, key) {
  const index = indexFor(key);
  const { held, chosen, player, named } = screen.picking;
  const names = screen.picking.names.filter((rank) => indexOf(rank) === index);
  const [picked] = chosen;
  const wantsRow = screen.picking instanceof Exchanging && player.hand.includes(picked);
  const cards = (wantsRow ? [...held].reverse() : held).filter((card) => indexOf(rankOf(card)) === index);
  const card = cards.find((each) => !chosen.includes(each)) ?? cards[0];
  const name = names[names.indexOf(named) + 1] ?? (!(card && picked) && names[0]);
  if (name) screen.name(name);
  else if (card) screen.tap(card);
  return Boolean(name || card);
}

function moveFocus({ element }, step) {
  const stops = [...element.querySelectorAll(".hand button, .own .rows button, .names button, .offers button")];
  const inHand = stops.findIndex((stop) => stop.closest(".hand"));
  const here = stops.indexOf(document.activeElement);
  stops.at(here < 0 ? Math.max(inHand, 0) : (here + step) % stops.length)?.focus();
}

/** What the key would do to the game, if anything. */
function moveFor(screen, key) {
  const offers = screen.picking.offers();
  const named = offers.filter((offer) => MOVE_KEYS[key]?.includes(offer.word));
  const offer = key === "enter" ? offers.find(({ ready }) => ready) : named.length === 1 && named[0];
  if (offer) return () => screen.play(offer);
  if (key === "p" && screen.picking.pickups.length) return screen.choosePickup;
  return key === "u" && screen.undo;
}

/** Returns whether the key meant something. Enter on a card or a button is left to press it. */
export function pressKey(screen, key) {
  if (key === "enter" && document.activeElement.matches("a, button")) return false;
  if (key === "r") openRuleSheet(screen.table.rules);
  else if (screen.state === "watching" && key === "enter") screen.skip();
  else if (screen.state !== "you") return false;
  else if (moveFor(screen, key)) isSettling() || moveFor(screen, key)();
  else if (key === "h") screen.askForHint();
  else if (key === "arrowleft" || key === "arrowright") moveFocus(screen, key === "arrowleft" ? -1 : 1);
  else if (key === "arrowdown") screen.controls.querySelector(".offers .primary")?.focus();
  else if (key === "escape") screen.putBack();
  else if (pick(screen, key))
    document.activeElement.blur(); // so that Enter plays the cards
  else return false;
  return true;
}
