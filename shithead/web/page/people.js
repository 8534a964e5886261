// Who is at a shared table, and how to invite more.

import { button, el } from "./dom.js";
import { ask, reporting } from "./server.js";
import { settle } from "./settling.js";

const tell = reporting(async (person, action, body = {}) => {
  settle();
  await ask(`party/${person}/${action}`, body);
});

function row({ person, name, seat, is_you: isYou, is_away: isAway, is_bot: isBot }, isHost, isPlaying) {
  const notes = [
    isYou && "you",
    !isYou && isAway && "away",
    isPlaying && (isBot ? "a bot is playing" : seat === null && "in the next game"),
  ];
  const handOver = button(
    isBot ? "Give it back" : "Let a bot play",
    () => tell(person, "hand-over", { to_bot: !isBot }),
    {
      "data-key": `hand over ${person}`,
    },
  );
  const remove = el(
    "details.removing",
    {},
    el("summary", { "aria-label": `Remove ${name}` }, "✕"),
    button("Remove for good", () => tell(person, "remove"), { "data-key": `remove guest ${person}` }),
  );
  return el(
    "li",
    {},
    el("span", {}, el("b", {}, name), el("small", {}, notes.filter(Boolean).join(" · "))),
    isHost && !isYou && [isPlaying && seat !== null && handOver, remove],
  );
}

/** Only the host's `state` has the link. */
export function peopleList({ people, link, table }) {
  const isPlaying = Boolean(table && !table.result);
  const invitation = el(
    "div.invitation",
    {},
    link && el("img", { src: "api/party/code.svg", alt: "A QR code of the link" }),
    el("p", {}, "Friends on this network scan the code, or open ", el("code", {}, link)),
  );
  return [
    link && invitation,
    el(
      "ul.people",
      {},
      people.map((each) => row(each, Boolean(link), isPlaying)),
    ),
  ];
}
