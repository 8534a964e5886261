// When something new comes under the finger, the second half of a double tap must not press it.

const DOUBLE_TAP = 450; // milliseconds
const HARMLESS = "header *, .card[aria-pressed], .card[aria-pressed] *";
let timer;

export const isSettling = () => "settling" in document.body.dataset;

export function settle() {
  document.body.dataset.settling = "";
  clearTimeout(timer);
  timer = setTimeout(() => delete document.body.dataset.settling, DOUBLE_TAP);
}

addEventListener(
  "click",
  (event) => {
    if (!isSettling() || event.target.matches(HARMLESS)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
