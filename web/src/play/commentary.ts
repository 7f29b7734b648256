// What the page says while a match goes on.

import type { MatchState, Move } from "../engine/protocol";
import type { Remark } from "../parts/messages";
import type { Seats } from "./sitting";

const FIRST_STEPS = {
  buttons: "Choose your move.",
  tokensOrButtons: "Tap tokens to pick them up, or use a button.",
  heaps: "Tap the tokens that you want, then take them.",
  board: "Tap a dotted square to move the cookie there.",
  jars: "Tap some jars, set the amount, and take.",
  words: "Choose a move from the list.",
};
type Way = keyof typeof FIRST_STEPS;

const IRREGULAR: Record<string, string> = { take: "took", split: "split" };

/** "took 2, leaving 23". The library's words for a move open with its verb. */
export function deed(move: Move, { layout }: MatchState): string {
  if (layout === "board" && !move.isPass) return `moved to (${move.after.join()})`;
  return move.told.replace(/^\w+/, (verb) => IRREGULAR[verb] ?? verb.replace(/e?$/, "ed"));
}

export function commentary(state: MatchState, { names, computer }: Seats, way: Way): Remark {
  const { history, winner, toMove, ending, repetitions } = state;
  const last = history.at(-1);
  const mover = toMove ? 0 : 1;
  const name = mover === computer && mover === winner ? "It" : names[mover];
  const news = last ? `${name} ${deed(last, state)}.` : "";
  if (winner !== null) {
    const text = `${news} ${state.layout === "board" ? "" : ending}`;
    if (winner === computer) return { lead: "The computer wins.", text };
    return {
      tone: "good",
      lead: names[winner] === "You" ? "You win!" : `${names[winner]} wins!`,
      text,
    };
  }
  const lead = names[toMove] === "You" ? "Your turn." : `${names[toMove]}’s turn.`;
  const circling = repetitions > 1 ? " Play has been here before, and may never end." : "";
  const first = FIRST_STEPS[way];
  return { lead, text: (news || toMove === computer ? news : first) + circling };
}
