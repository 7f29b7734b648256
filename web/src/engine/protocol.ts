// What crates/lastcookie-wasm is asked, and what it answers.

/** A whole number in decimal, since it may be too large for a JavaScript number. */
export type Count = string;
export type Outcome = "win" | "lose" | "draw" | "unknown";
export type Status = "proved" | "observed" | "unknown";
export type Player = 0 | 1;

export interface Refusal {
  message: string;
  fix?: string | null;
  field?: string | null;
  span?: [number, number] | null;
}

/** A game by its name, or by its rules if there are any. */
export interface Source {
  game?: string;
  rules?: string;
  misere?: boolean;
  pass?: boolean;
}

/** One amount, from the jars or the heap at these places. */
export interface Take {
  amount: string;
  from: number[];
}

export interface Step extends Take {
  words: string;
  after: Count[];
}

interface Attempt {
  jars: string;
  takes: Take[];
}

export interface Bounds {
  lower: number;
  upper: number;
}

export interface Fewest extends Bounds {
  steps: Step[];
  why: string;
}

/** A match so far. Each move is the `typed` of a `Move`. */
export interface MatchRecord {
  source: Source;
  start: string;
  moves: string[];
}

export type Proposal = { typed: string } | { take: Take } | { leave: number[] };

export interface Move {
  typed: string;
  words: string;
  isPass: boolean;
  /** The words, with what it leaves. */
  told: string;
  /** All the heaps or jars that it leaves. */
  after: Count[];
}

export interface MatchState {
  layout: "heaps" | "board" | "jars" | "words";
  rules: string[];
  start: Count[];
  now: Count[];
  label: string;
  /** What the position remembers besides its heaps, such as "limit 4". */
  memory: string[];
  history: Move[];
  moves: Move[];
  hasMore: boolean;
  /** Whether every listed move can be made by pointing at the picture. */
  isPointable: boolean;
  isOneHeap: boolean;
  toMove: Player;
  winner: Player | null;
  ending: string | null;
  repetitions: number;
}

export interface Reason {
  label: string;
  outcome: Outcome;
  text: string;
}

export interface Strategy {
  status: Status;
  pattern: string[];
  plan: string[];
}

export interface Explanation {
  opening: string[];
  steps: Reason[];
  bridge: string[];
  columns: {
    before: string[];
    rows: { label: string; heap: Count; binary: string }[];
    after: string[];
  } | null;
  strategy: Strategy | null;
  conclusion: string[];
}

export interface Heap extends Reason {
  size: number;
  /** `heap` is the size that a move leaves, if that is a heap of this worksheet. */
  options: { told: string; heap: number | null }[];
  hasMore: boolean;
}

export interface Worksheet {
  rules: string[];
  heaps: Heap[];
  strategy: Strategy | null;
}

export interface Study {
  source: Source;
  to: string;
  held: string;
  further?: boolean;
}

export interface Cell {
  outcome: Outcome | "illegal";
  value?: Count;
}

export interface Table {
  axes: string[];
  jars: number;
  /** A legal position to play from. */
  start: string;
  side: number;
  cells: Cell[];
  isCut: boolean;
  isMisere: boolean;
  note: string | null;
}

export interface Pattern {
  of: "values" | "outcomes";
  period: { length: Count; from: Count; rise: Count; cycle: string[] | null } | null;
  guess: string | null;
  status: Status;
  how: string;
}

/** For each kind of question, what is asked and what is answered. */
interface Exchanges {
  shelf: [Attempt, { start: Count[]; steps: Step[]; isEmpty: boolean }];
  fewest: [Attempt, Fewest];
  jarHint: [Attempt, Bounds & { step: Step | null }];
  match: [MatchRecord, MatchState];
  judge: [{ record: MatchRecord; proposal: Proposal }, Move];
  /** Without a seed the reply is perfect. */
  reply: [
    { record: MatchRecord; seed?: number },
    { move: Move; nudge: string; why: string; isGuess: boolean },
  ];
  /** Where the loser last could have won, as the number of moves before it. */
  review: [MatchRecord, { text: string; after: number | null }];
  explain: [MatchRecord, Explanation];
  worksheet: [{ source: Source; to: string }, Worksheet];
  examples: [object, { name: string; rules: string }[]];
  table: [Study, Table];
  picture: [Study, { svg: string; title: string }];
  pattern: [Study, Pattern];
}

export type Kind = keyof Exchanges;
export type Question<K extends Kind> = Exchanges[K][0];
export type Answer<K extends Kind> = Exchanges[K][1];
export type Reply<K extends Kind> =
  { answer: Answer<K>; refusal?: undefined } | { answer?: undefined; refusal: Refusal };

export type ToWorker = { library: string } | { question: string; seconds: number };
export type FromWorker = { reply: string } | { progress: string } | { crash: string };
