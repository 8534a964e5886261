// Deals a game, and plays it against the champion: `node examples/play_engine.mjs`.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const engine = spawn("sim", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();

async function ask(request) {
  engine.stdin.write(`${JSON.stringify(request)}\n`);
  const reply = JSON.parse((await replies.next()).value);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

const ORDER = "3 4 5 6 7 8 9 J Q K A 2 10".split(" ");
const pack = ORDER.flatMap((rank) => Array(4).fill(rank));
const draw = (count) => Array.from({ length: count }, () => pack.splice(Math.random() * pack.length, 1)).join(" ");
const deal = [0, 1].map(() => ({ hand: draw(3), up: draw(3), down: draw(3) }));
const record = {
  rules: { base: "classic", lead: "left-of-dealer" },
  deal,
  stock: draw(pack.length),
  lead: 0,
  moves: [],
};

// Seat 1 is the engine's. It chooses its face-up cards; ours stay as they were dealt.
const row = (await ask({ record, exchange: 1 })).move.split(" ").slice(1);
const held = `${deal[1].hand} ${deal[1].up}`.split(" ");
for (const card of row) held.splice(held.indexOf(card), 1);
Object.assign(deal[1], { up: row.join(" "), hand: held.join(" ") });

// Seat 0 lays all its lowest cards. Your own app would ask its player.
const lowest = (moves) => ORDER.map((rank) => moves.findLast((move) => move.split(" ")[0] === rank)).find(Boolean);

let reply;
while ((reply = await ask({ id: record.moves.length, record, strategy: "champion" })).seat !== null) {
  const move = reply.seat === 1 ? reply.move : (lowest(reply.legal) ?? reply.legal[0]);
  console.log(
    `${["we", "the engine"][reply.seat]}: ${move} (a ${Math.round(100 * reply.chances[move])}% chance of losing)`,
  );
  record.moves.push([reply.seat, move]);
}
console.log(["We won.", "The engine won."][reply.finish[0]] ?? "Nobody won.");
engine.stdin.end();
