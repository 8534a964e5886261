// Moving each card from where it was to where a redraw has put it.

const EASING = "cubic-bezier(.2, .7, .3, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function cardsIn(table) {
  return new Map([...table.querySelectorAll("[data-card]")].map((card) => [card.dataset.card, card]));
}

function placeOf(table, name) {
  return table.querySelector(`[data-place="${name}"]`).getBoundingClientRect();
}

/** A transform that puts what is at `here` on the middle of `there`. */
function shift(here, there, scale) {
  const across = there.x + there.width / 2 - here.x - here.width / 2;
  const down = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${across}px, ${down}px) scale(${scale})`;
}

function arrive(card, from, scale, duration) {
  const here = card.getBoundingClientRect();
  card.animate(
    { transform: [shift(here, from, scale ?? from.width / here.width), "none"] },
    { duration, easing: EASING },
  );
}

/** A card that is no longer drawn flies off as a copy of itself. */
function leave(card, from, to, duration) {
  const ghost = document.createElement("span");
  ghost.className = "card ghost";
  ghost.append(card.firstChild);
  Object.assign(ghost.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
  document.body.append(ghost);
  const flight = ghost.animate(
    { transform: ["none", shift(from, to, 0.6)], opacity: [1, 1, 0] },
    { duration, easing: EASING },
  );
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

/** Redraw the table from the scene `before` to the scene `after`. */
export function moveCards(table, before, after, duration, redraw) {
  if (!before || !duration || stillness.matches) return redraw();
  const old = cardsIn(table);
  const places = new Map([...old].map(([name, card]) => [name, card.getBoundingClientRect()]));
  redraw();
  const now = cardsIn(table);
  for (const [name, card] of now) {
    if (places.has(name)) arrive(card, places.get(name), null, duration);
    else if (card.closest(".hand"))
      arrive(card, placeOf(table, before.pile.includes(name) ? "pile" : "stock"), 0.8, duration);
    else if (card.closest(".pile") && after.mover !== null && !before.pile.includes(name))
      arrive(card, placeOf(table, after.from_stock ? "stock" : `seat ${after.mover}`), 0.5, duration);
  }
  for (const [name, card] of old) {
    const holder = after.seats.findIndex((player) => player.hand.includes(name));
    const place = after.gone.includes(name) ? "gone" : holder >= 0 && `seat ${holder}`;
    if (!now.has(name) && place) leave(card, places.get(name), placeOf(table, place), 1.3 * duration);
  }
}
