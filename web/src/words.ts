import type { Cell, Status } from "./engine/protocol";

export function counted(count: number | string, noun: string): string {
  return `${count} ${noun}${String(count) === "1" ? "" : "s"}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Each outcome has a word and a letter, so that colour is never the only sign. */
export const OUTCOMES: Record<Cell["outcome"], { word: string; letter: string }> = {
  win: { word: "winning", letter: "W" },
  lose: { word: "losing", letter: "L" },
  draw: { word: "a draw", letter: "D" },
  unknown: { word: "not known", letter: "?" },
  illegal: { word: "not allowed", letter: "–" },
};

export const STATUSES: Record<Status, string> = {
  proved: "Proved",
  observed: "Observed, not proved",
  unknown: "Not known",
};
