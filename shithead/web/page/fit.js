// Making the table fit the screen: smaller cards first, and then less detail about the others.

const LARGEST = 108; // pixels, for the width of a card in the hand
const SMALLEST = [56, 46, 38, 28]; // at each level of `data-fit`
const STEP = 4;

function sizes() {
  const largest = Math.min(LARGEST, Math.round(0.17 * innerWidth));
  return SMALLEST.flatMap((smallest, level) => {
    const from = level ? Math.min(largest, SMALLEST[level - 1] + 2 * STEP) : largest;
    const count = Math.max(Math.floor((from - smallest) / STEP), 0) + 1;
    return Array.from({ length: count }, (_, steps) => ({ level, unit: from - STEP * steps }));
  });
}

/** Returns the place of the size that it chose. Starting `from` there keeps the cards from growing under a finger. */
export function fit(game, felt, from = 0) {
  const all = sizes();
  for (let place = Math.min(from, all.length - 1); ; place++) {
    game.dataset.fit = all[place].level;
    game.style.setProperty("--unit", `${all[place].unit}px`);
    if (felt.scrollHeight <= felt.clientHeight || place === all.length - 1) return place;
  }
}
