// The compiled module against brute force. Here, as nowhere else, usize has 32 bits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ask, initSync } from "../generated/lastcookie_wasm";
import { decode, encode } from "../src/engine/base85";
import type { Answer, Kind, Question, Reply } from "../src/engine/protocol";
import type { Take } from "../src/engine/types";
import { GUIDE } from "../src/explore/lines";
import { STEPS } from "../src/hackenbush/steps";
import { restOf } from "../src/jars/plans";
import { hasColours, withPlainName } from "../src/play/pictures";
import { formulaIn } from "../src/typed";

Object.assign(globalThis, { reportProgress() {} });
initSync({ module: readFileSync("generated/lastcookie_wasm_bg.wasm") });

function answer<K extends Kind>(kind: K, { rules, ...request }: Question<K>): Answer<K> {
  const reply = JSON.parse(ask(JSON.stringify({ [kind]: request }), rules, 600)) as Reply<K>;
  assert.ok(reply.answer, reply.refusal?.message);
  return reply.answer;
}

let seed = 1;
const below = (bound: number) => (seed = (seed * 48271) % 2147483647) % bound;
const some = (count: number, most: number) => Array.from({ length: count }, () => 1 + below(most));
/** The name by which a request asks for its `rules`. */
const game = "your.game";
const study = (rules: string, to = "") => ({ game, rules, to, held: "1" });

function canEmpty(jars: number[], moves: number, sums = [0], least = 1): boolean {
  if (moves === 0) return jars.every((jar) => sums.includes(jar));
  for (let amount = least; amount <= Math.max(...jars); amount++) {
    if (canEmpty(jars, moves - 1, [...sums, ...sums.map((sum) => sum + amount)], amount))
      return true;
  }
  return false;
}

test("hints empty the jars in the fewest moves", () => {
  for (let round = 0; round < 60; round++) {
    const sizes = some(1 + below(6), 24);
    const jars = sizes.join(" ");
    const takes: Take[] = [];
    for (let next; (next = answer("fewest", { jars, takes }).takes[0]);) takes.push(next);
    assert.ok(canEmpty(sizes, takes.length) && !canEmpty(sizes, takes.length - 1), jars);
    assert.equal(answer("fewest", { jars, takes: [] }).lower, takes.length, jars);
  }
});

test("jars past 32 bits are solved", () => {
  for (const bits of [12, 31, 33, 57]) {
    const amounts = some(5, 2 ** 30).map(
      (high) => (BigInt(high) * BigInt(below(2 ** 30))) % 2n ** BigInt(bits),
    );
    const sums = some(14, 31).map((mask) =>
      amounts.filter((_, at) => (mask >> at) & 1).reduce((a, b) => a + b),
    );
    const best = answer("fewest", { jars: sums.join(" "), takes: [] });
    assert.ok(best.lower === best.upper && best.upper <= 5);
    // A plan's moves may be made in any order.
    const takes = best.takes.slice(-2);
    takes.push(...restOf(best.takes, takes)!);
    const { stages } = answer("shelf", { jars: sums.join(" "), takes });
    assert.ok(stages.at(-1)?.every((jar) => jar === "0"));
  }
});

test("tables and worksheets agree with the definition", () => {
  for (let round = 0; round < 30; round++) {
    const amounts = some(1 + below(4), round < 20 ? 9 : 90);
    const canSplit = round % 2 === 1;
    const values: number[] = [];
    for (let heap = 0; heap <= 200; heap++) {
      const options = amounts.map((amount) => values[heap - amount]);
      for (let a = 1; canSplit && a < heap; a++) options.push(values[a]! ^ values[heap - a]!);
      let mex = 0;
      while (options.includes(mex)) mex++;
      values.push(mex);
    }
    const splits = canSplit ? "move [a, n - a] for a in 1..n - 1" : "";
    const rules = `position n\nmove n - k for k in ${amounts.join(", ")}\n${splits}`;
    const { cells } = answer("grid", study(rules, "200"));
    assert.deepEqual(
      cells.map((cell) => cell?.value),
      values,
      rules,
    );
    const { heaps, ahead } = answer("worksheet", { game, rules, to: "20" });
    assert.deepEqual(
      heaps.map((heap) => heap.outcome),
      values.slice(0, 21).map((value) => (value ? "win" : "lose")),
      rules,
    );
    const losing = values.flatMap((value, heap) => (value === 0 && heap > 20 ? [heap] : []));
    assert.deepEqual(
      ahead.filter((heap) => heap <= 200),
      losing.slice(0, 3),
      rules,
    );
  }
});

test("a table shows draws, and positions that are not allowed", () => {
  const rules = "position n\nrequire n != 4\nmove n if n == 2\nmove n - 1 if n != 2";
  assert.deepEqual(
    answer("grid", study(rules, "6")).cells.map((cell) => cell?.outcome),
    ["lose", "win", "draw", "draw", undefined, "lose", "win"],
  );
});

test("the computer wins from heaps past 32 bits", () => {
  const reply = (game: string, start: string) =>
    answer("reply", { record: { game, start, moves: [] } }).turn.after.join();
  assert.equal(reply("subtract(1,2)", "2^40"), String(2 ** 40 - 1));
  assert.equal(reply("subtract(1,4)", "10^15+1"), String(10 ** 15));
  assert.equal(reply("nim", "2^33+5, 2^40"), `${2 ** 33 + 5},${2 ** 33 + 5}`);
});

test("every example can be played from the start that Explore offers", () => {
  for (const { name, rules } of answer("examples", {}).files) {
    const { start, cells } = answer("grid", study(rules, "8"));
    assert.ok(
      cells.some((cell) => cell?.outcome === "lose"),
      name,
    );
    const record = { game, start, moves: [] as string[] };
    record.moves.push(answer("reply", { record, rules }).turn.typed);
    assert.equal(answer("match", { ...record, rules }).history.length, 1, name);
    assert.ok(answer("eval", { game, rules, heaps: [start], explain: true }).explanation, name);
  }
});

test("every line of the guide changes a game, and leaves it one that ends", () => {
  for (const { lines } of GUIDE) {
    const [position, ...others] = lines.map(([line]) => line);
    const base = `${position}\nmove ${position!.includes(",") ? "x - 2, y" : "n - 5"}`;
    const cells = (rules: string) => answer("grid", study(rules, "12")).cells;
    for (const line of others) {
      const found = cells(`${base}\n${line}`);
      assert.notDeepEqual(found, cells(base), line);
      assert.ok(
        found.every((cell) => !cell || cell.value !== null),
        line,
      );
    }
  }
});

/** Each move on a picture by the plain rules: the pieces that it touches, and the rows that it leaves. */
function plainMoves(name: string, rows: string[], isRed: boolean): [string, string[]][] {
  const without = (isGone: (row: number, place: number) => boolean) =>
    rows.map((pieces, y) => [...pieces].map((it, x) => (isGone(y, x) ? "#" : it)).join(""));
  return rows.flatMap((pieces, r) =>
    [...pieces].flatMap((piece, c): [string, string[]][] => {
      if (name === "hackenbush")
        return piece === (isRed ? "r" : "b")
          ? [[`${r},${c}`, without((y, x) => y === r && x >= c)]]
          : [];
      if (piece === "#") return [];
      if (name === "chomp")
        return r + c > 0 ? [[`${r},${c}`, without((y, x) => y >= r && x >= c)]] : [];
      const downs = name === "cram" ? [0, 1] : [isRed ? 0 : 1];
      return downs
        .map((down) => [r + down, c + 1 - down] as const)
        .filter(([y, x]) => rows[y]?.[x] === ".")
        .map(([r2, c2]) => [
          `${r},${c},${r2},${c2}`,
          without((y, x) => (y === r && x === c) || (y === r2 && x === c2)),
        ]);
    }),
  );
}

test("on a picture the moves are those of the rules, and the computer wins where it can", () => {
  const drawn = (length: number, letters: string) =>
    some(length, letters.length)
      .map((at) => letters[at - 1])
      .join("");
  const board = () => `.${drawn(3, "....#")}|${drawn(4, "....#")}|${drawn(3, "....#")}`;
  const starts = {
    chomp: () => some(3, 4).sort().reverse().join(),
    cram: board,
    domineering: board,
    hackenbush: () =>
      some(3, 3)
        .map((height) => drawn(height, "br"))
        .join(),
  };
  for (const [name, startOf] of Object.entries(starts)) {
    for (let round = 0; round < 12; round++) {
      const isMisere = name !== "hackenbush" && round % 3 === 2;
      const wins = (rows: string[], isRed: boolean): boolean => {
        const moves = plainMoves(name, rows, isRed);
        return moves.length ? moves.some(([, after]) => !wins(after, !isRed)) : isMisere;
      };
      const [start, is_red_first, moves] = [startOf(), round % 2 === 1, [] as string[]];
      const record = { game: isMisere ? `misere(${name})` : name, start, moves, is_red_first };
      for (let isRed = is_red_first; ; isRed = !isRed) {
        const [state, place] = [answer("match", record), JSON.stringify(record)];
        const listed = state.moves.map(({ spots, after }) => [spots.join(), after]);
        assert.deepEqual(listed.sort(), plainMoves(name, state.now, isRed).sort(), place);
        if (listed.length === 0) {
          assert.equal(state.winner, (moves.length + Number(!isMisere)) % 2, place);
          break;
        }
        const { turn, outcome } = answer("reply", { record });
        assert.equal(outcome, wins(state.now, isRed) ? "win" : "lose", place);
        assert.equal(wins(turn.after, !isRed), outcome === "lose", place);
        moves.push(state.moves[below(listed.length)]!.typed);
      }
    }
  }
});

test("the lesson on Hackenbush says what the library finds", () => {
  const found = STEPS.map(({ start, puzzles }) => {
    const worth = answer("match", { game: "hackenbush", start, moves: [] }).worth!;
    return [worth.total, ...puzzles.map((puzzle) => puzzle.answer(worth))].join(" ");
  });
  assert.deepEqual(found, [
    "1 blue",
    "0 second",
    "1/2 blue",
    "-1/2 red",
    "0 second 1/2",
    "0 second 1/4",
  ]);
});

test("a pupil's words become the formula that they mean", () => {
  for (const [words, formula] of Object.entries({
    "x or y is odd": "((x) % 2 == 1 or (y) % 2 == 1)",
    "y > x or y is odd": "y > x or (y) % 2 == 1",
    "x is even or y is odd": "(x) % 2 == 0 or (y) % 2 == 1",
    "x + 1 and y are both even": "((x + 1) % 2 == 0 and (y) % 2 == 0)",
    "x and y are even and x < 9": "((x) % 2 == 0 and (y) % 2 == 0) and x < 9",
    "x xor y is a multiple of 4": "(x xor y) % 4 == 0",
    "((x + 1) // 2) + y is even": "((x + 1) // 2) + y is even",
    "x + y mod 3 = 0": "(x + y) % 3 == 0",
    "x > 1 and x + 2*y mod 3 in (0, 1)": "x > 1 and (x + 2*y) % 3 in (0, 1)",
    "x mod 2 + y mod 2 = 1": "x % 2 + y % 2 == 1",
  }))
    assert.equal(formulaIn(words), formula);
});

test("a board has its colours and its ending however its game is spelled", () => {
  const settings = withPlainName({ game: "misere( Domineering )" });
  assert.ok(hasColours(settings) && settings.misere === "1");
});

test("bytes come back from their text, which HTML leaves alone", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Uint8Array.from(some(length, 256), (byte) => (length % 7 ? byte : 255));
    assert.match(encode(bytes), /^[(-;=-}]+$/);
    assert.deepEqual(decode(encode(bytes)), bytes);
  }
});
