// The screen on which one person plays against strategies.

import { openDialog } from "./dialogs.js";
import { button, el, points } from "./dom.js";
import { ask, reporting } from "./server.js";
import { settings } from "./settings.js";
import { TableScreen } from "./table.js";

const FROM_A_POSITION = 0; // the number of that game

let handedOver = null;

/** Go to a game that the server has just begun, without asking for it again. */
export function sitDown(table) {
  handedOver = table;
  location.hash = `#/game/${table.number}`;
}

export async function gameScreen(menu, number) {
  const table = handedOver?.number === Number(number) ? handedOver : await ask(`games/${number}`);
  handedOver = null;
  return new GameScreen(table);
}

class GameScreen extends TableScreen {
  path = `games/${this.table.number}`;

  request(action, body) {
    return ask(`${this.path}/${action}`, body);
  }

  withEachMove() {
    return { tutor: settings.tutor };
  }

  accept(reply, offer) {
    return reply.query ? this.query(offer, reply.query) : this.show(reply);
  }

  async catchUp() {
    await this.show(await ask(this.path));
    this.remarkOn("The game had moved on in another window, and this is where it stands.");
  }

  async query(offer, { played, cost, options, method, why }) {
    const warning = `“${played.label}” is a blunder. It raises your chance of ${this.table.failing} by ${points(cost)} points.`;
    const words = el("div", {}, el("p", {}, warning), why && el("p.why", {}, why));
    const answer = await openDialog("Are you sure?", words, ["Think again", "Show the best", "Play it"]);
    if (answer === "Play it") await this.play(offer, {});
    else if (answer === "Show the best") this.showHint({ options, method, why });
  }

  undo = reporting(async () => {
    const reply = this.table.can_undo && (await this.send("undo"));
    if (reply) this.show(reply);
  });

  playAgain = reporting(async () => sitDown(await ask(`${this.path}/again`, {})));

  ownTools() {
    return button("Undo", this.undo, { disabled: !this.picking || !this.table.can_undo });
  }

  endings() {
    if (this.table.number === FROM_A_POSITION)
      return el("a.button.primary", { href: "#/position" }, "Back to the position");
    return [
      el("a.button.primary", { href: `#/review/${this.table.number}` }, "Review this game"),
      button("Play again", this.playAgain),
    ];
  }
}
