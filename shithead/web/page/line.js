// The line to a shared table: this person's seat, and the stream of what they may see.

import { keep, recall } from "./memory.js";
import { ask, showNotice } from "./server.js";

const NOT_SEATED = 403;
const RETRY = 2000; // milliseconds

let seat = null;
let stream = null;
let listener = null;

/** The host's seat comes with the menu, and a guest's from joining. */
export function seatFor(menu) {
  seat = menu.is_guest ? (seat ?? recall("seat")) : menu.party;
  return seat;
}

export async function join(invitation, name) {
  seat = await ask("join", { invitation, name });
  keep("seat", seat);
}

export const askAsSeat = (action, body) =>
  ask(`people/${seat.person}${action && `/${action}`}`, body, { token: seat.token });

/** Whether the table knows this browser. A seat at one that has closed is forgotten. */
export async function isSeated() {
  try {
    return Boolean(seat && (await askAsSeat("")));
  } catch (error) {
    if (error.status !== NOT_SEATED) throw error;
    keep("seat", (seat = null));
    return false;
  }
}

/** A browser tries again by itself after a break, but not after a refusal. */
async function recover(broken) {
  if (broken.readyState !== EventSource.CLOSED) return showNotice("Looking for the table…", "waiting");
  const isKnown = await isSeated().catch(() => true);
  if (broken !== stream) return;
  if (isKnown) setTimeout(() => broken === stream && reconnect(), RETRY);
  else location.reload();
}

/** The first thing that a new stream brings is how matters stand. */
export function reconnect() {
  stream?.close();
  stream = listener && new EventSource(`api/people/${seat.person}/events?token=${encodeURIComponent(seat.token)}`);
  if (!stream) return;
  stream.onerror = ({ target }) => recover(target);
  stream.onopen = () => document.querySelector("#notice.waiting")?.click();
  stream.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    if (state) listener(state);
  };
}

/** With no listener, it hangs up. */
export function listen(onState) {
  listener = onState;
  reconnect();
}

// A phone that has slept may hold a stream that is dead and does not know it.
document.addEventListener("visibilitychange", () => document.hidden || reconnect());
addEventListener("online", reconnect);
