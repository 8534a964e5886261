// The screen that asks for one move at a time: puzzles, and the player's own worst moves.

import { announce, button, counted, el, points } from "./dom.js";
import { ask, reporting } from "./server.js";
import { TableScreen } from "./table.js";

const nextDrill = async () => ({ ...(await ask("drill", {}, { isSlow: true })), showsKnown: true });

export async function drillScreen() {
  return new DrillScreen(await nextDrill());
}

class DrillScreen extends TableScreen {
  allowsHints = false;

  request(action, body) {
    return ask(`drill/${action}`, body);
  }

  question() {
    const { about, misses } = this.table.drill;
    return `${about} ${misses ? "You have missed it before. " : ""}What is best?`;
  }

  async accept({ verdict }) {
    const { mark, played, best, cost, why } = verdict;
    const words = mark
      ? `“${played.label}” costs ${points(cost)} points. Best: “${best.label}”. It will come again.`
      : "Right.";
    const result = [words, why].filter(Boolean).join(" ");
    await this.show({ ...this.table, choices: null, result });
    announce(result);
  }

  catchUp = reporting(async () => this.show(await nextDrill()));

  endings() {
    return button("Next drill", this.catchUp, { class: "primary" });
  }

  ownTools() {
    return el("p.score", {}, `${counted(this.table.drill.mastered, "drill")} done`);
  }

  onKey(key) {
    if (this.state !== "over" || key !== "n") return super.onKey(key);
    this.catchUp();
    return true;
  }
}
