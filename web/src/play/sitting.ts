// One go at a game: who sits where, and what has been played.

import type { Player } from "../engine/protocol";

export interface Played {
  typed: string;
  /** The very tokens that a player picked, so that those are the ones to vanish. */
  slots?: number[];
  /** Whether a limit kept the perfect opponent from working it out. */
  isGuess?: boolean;
}

export interface Sitting {
  moves: Played[];
  /** Makes a fallible opponent slip in other places each time. */
  seed: number;
}

export function freshSitting(): Sitting {
  return { moves: [], seed: Math.floor(Math.random() * 2 ** 32) };
}

export interface Seats {
  names: [string, string];
  computer?: Player;
  isFallible: boolean;
}

export function seating(opponent: string, first?: string): Seats {
  const isFallible = opponent === "fallible";
  if (opponent === "friend") return { names: ["Player 1", "Player 2"], isFallible };
  return first === "computer"
    ? { names: ["The computer", "You"], computer: 0, isFallible }
    : { names: ["You", "The computer"], computer: 1, isFallible };
}

/** How many moves stay after an undo, which goes back to a person's turn. Negative if none can. */
export function undoneTo(made: number, { computer }: Seats): number {
  return (made - 1) % 2 === computer ? made - 2 : made - 1;
}
