// The line to a shared table: this person's seat, and the stream of what they may see.

import { keep, recall } from "./memory.js";
import { ask, showNotice } from "./server.js";

const NOT_SEATED = 403;
const [RETRY, LONGEST_SILENCE] = [2000, 12000]; // milliseconds. A live stream says something every five seconds

let seat = null;
let stream = null;
let listener = null;
let silence;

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
  clearTimeout(silence);
  stream =
    listener && !document.hidden
      ? new EventSource(`api/people/${seat.person}/events?token=${encodeURIComponent(seat.token)}`)
      : null;
  if (!stream) return;
  silence = setTimeout(reconnect, LONGEST_SILENCE);
  stream.onerror = ({ target }) => recover(target);
  stream.onopen = () => document.querySelector("#notice.waiting")?.click();
  stream.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    clearTimeout(silence);
    silence = setTimeout(reconnect, LONGEST_SILENCE);
    if (state) listener(state);
  };
}

/** With no listener, it hangs up. */
export function listen(onState) {
  listener = onState;
  reconnect();
}

// A page that is out of sight hangs up, so that a sleeping phone shows as away and wakes to a fresh stream.
document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
