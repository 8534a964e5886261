// The screens of a shared table: joining it, waiting for a deal, and the game.

import { openDialog } from "./dialogs.js";
import { button, el, redraw } from "./dom.js";
import { askAsSeat, isSeated, join, listen, reconnect } from "./line.js";
import { keep, recall } from "./memory.js";
import { peopleList } from "./people.js";
import { Refusal, ask, reporting, showNotice } from "./server.js";
import { TableScreen } from "./table.js";

const FOR_A_REPLY = 3000; // milliseconds, for the stream to bring what a move led to
const FULL_BAR = 2.5; // seconds
const MOST_BEHIND = 2; // states, after which the others' moves are no longer played out

export async function joinScreen(menu, invitation) {
  if (await isSeated()) return { goTo: "#/party" };
  const name = el("input.name", {
    id: "name",
    maxlength: 20,
    autocomplete: "nickname",
    required: true,
    value: recall("name"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    sit();
  };
  const sit = reporting(async () => {
    await join(invitation, name.value);
    keep("name", name.value);
    location.replace("#/party");
  });
  const form = [el("h1", {}, "Take a seat"), el("label", { for: "name" }, "Your name"), name];
  return {
    element: el("form.sheet", { onsubmit }, form, el("button.primary", { "data-key": "Sit down" }, "Sit down")),
  };
}

export async function partyScreen() {
  if (!(await isSeated())) throw new Refusal("You have no seat at this table. Open the link that the host has");
  return new PartyScreen();
}

class PartyScreen extends TableScreen {
  game = this.element;
  lobby = el("div.sheet");
  people = el("div");
  waiting = []; // states that have yet to be shown
  skipsOnceOut = false;

  start() {
    this.game.hidden = true;
    this.game.after(this.lobby);
    listen((state) => this.hear(state));
  }

  leave() {
    listen(null);
    this.waiting.length = 0;
    super.leave();
  }

  async hear(state) {
    state.heardAt = performance.now();
    if (this.waiting.push(state) > MOST_BEHIND || state.table?.window) this.skip();
    if (this.waiting.length > 1) return;
    while (this.waiting.length) {
      await this.follow(this.waiting[0]);
      this.waiting.shift();
    }
  }

  /** Cards that the player has picked stay picked, unless the question has changed. */
  async follow(state) {
    const [{ table }, before] = [state, this.table];
    Object.assign(this, { party: state, allowsHints: state.allows_hints });
    redraw(this.people, peopleList(state));
    if (state.fault) showNotice(state.fault);
    [this.lobby.hidden, this.game.hidden] = [Boolean(table), !table];
    if (!table) return this.drawLobby();
    const question = (each) => JSON.stringify([each?.number, each?.step, Boolean(each?.choices), each?.result]);
    if (question(table) === question(before) && this.state !== "asking") {
      this.table = table;
      return this.draw(table.scenes.at(-1));
    }
    clearTimeout(this.watchdog);
    await this.show(table, Boolean(table.window) || this.waiting.length > MOST_BEHIND);
  }

  drawLobby() {
    const { link } = this.party;
    const next = link
      ? el("a.button.primary", { href: "#/new" }, "Set up a game")
      : el("p", {}, "You are in the next game. The host deals it.");
    redraw(this.lobby, el("h1", {}, "At the table"), next, peopleList(this.party));
  }

  async request(action, body) {
    const reply = await askAsSeat(action, { game: this.table.number, ...body });
    return { ...reply, step: body.step };
  }

  /** What a move led to comes by the stream, which may have been quicker than this reply. */
  accept({ step }) {
    if (this.table.step !== step || !this.table.choices) return;
    this.setState("asking");
    this.watchdog = setTimeout(reconnect, FOR_A_REPLY);
  }

  catchUp() {
    if (this.table.choices?.phase === "jump" || this.table.window === null) showNotice("That came too late.");
    reconnect();
  }

  countdown() {
    const { window: whole } = this.table;
    const [bar, left] = [el("div.countdown"), Math.max(whole - (performance.now() - this.party.heardAt) / 1000, 0)];
    const transform = [`scaleX(${Math.min(left / FULL_BAR, 1)})`, "scaleX(0)"];
    bar.animate({ transform }, { duration: 1000 * left, fill: "forwards" });
    return whole !== null && bar;
  }

  choices() {
    return [this.countdown(), super.choices()];
  }

  withoutChoice(scene) {
    if (this.state !== "others") return super.withoutChoice();
    const { people } = this.party;
    if (people.find((each) => each.is_you).is_bot)
      return [
        el("p.question", {}, "A bot is playing your seat."),
        el(
          "div.offers",
          {},
          button(
            "Take it back",
            reporting(() => askAsSeat("return", {})),
            { class: "primary" },
          ),
        ),
      ];
    if (this.table.window !== null) return [this.countdown(), el("p.question", {}, "Does anyone jump in?")];
    const due = people.find(({ seat, is_you: isYou }) => seat === scene.to_move && seat !== null && !isYou);
    return el("p.question", {}, `Waiting for ${due?.name ?? "the others"}${due?.is_away ? ", who is away" : ""}.`);
  }

  ownTools() {
    return button("People", () => openDialog("At the table", this.people));
  }

  endings() {
    return [
      el("a.button.primary", { href: "#/our-review" }, "Review your game"),
      this.party.link &&
        button(
          "Deal again",
          reporting(() => ask("party/again", {})),
        ),
    ];
  }
}
