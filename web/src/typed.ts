// From the words that the page uses, which a pupil will type back, to the library's notation.

import { GAMES, PUZZLES } from "./presets";

/** Without capitals, possessives, "the" and "game", so that "Wythoff’s game" is "wythoff". */
const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/['’]s?|\bthe |\bgame\b/g, "")
    .trim();

/** "1 to 15", "3, 4 and 5", "25 tokens". Anything else is left for the library to judge. */
export function numbersIn(typed: string): string {
  return typed
    .trim()
    .replace(/(\d) +(tokens?|cookies?)\b\.?/gi, "$1")
    .replace(/(\d) +to +(?=\d)/gi, "$1..")
    .replace(/(\d),? +(?:or|and) +(?=\d)/gi, "$1, ");
}

export function jarsIn(typed: string): string {
  const puzzle = PUZZLES.find(({ name }) => plain(name) === plain(typed));
  return puzzle?.settings.jars ?? numbersIn(typed);
}

/** "take 1, 3 or 4", "Wythoff's game", "Fibonacci Nim", or any name that the library knows. */
export function gameIn(typed: string): string {
  const preset = GAMES.find(({ name, title }) => [name, title].map(plain).includes(plain(typed)));
  if (preset?.settings.game) return preset.settings.game;
  const text = typed.trim().replace(/^(a move )?takes? +(?=\d)/i, "");
  if (/^\p{L}[\p{L}'’ ]*$/u.test(text)) return plain(text).replace(/ +/g, "-") || text;
  if (/^\p{L}/u.test(text)) return text;
  const list = numbersIn(text);
  // After a range the space stays, since `1..3,100` could end at 3,100.
  return `subtract(${/^[\d, ]*$/.test(list) ? list.replace(/, */g, ",") : list})`;
}

const TERM = String.raw`(?:\w*\([^()]*\)|\w+)`;
const OPERATOR = String.raw`(?:[-+*/%^&]+|\bxor\b)`;
const KIND = String.raw`(even|odd|a multiple of (\d+))`;
/** It never starts within a sum. One that it cannot read whole is left for the library to refuse. */
const DIVISIBILITY = new RegExp(
  String.raw`(?<!\w|${OPERATOR} *)(${TERM}(?: *${OPERATOR} *${TERM})*) is ${KIND}`,
  "g",
);
/** "x + y mod 3 = 1" is about the whole sum, where that is all of one side of a comparison. */
const SUM_MODULO = new RegExp(
  String.raw`(?<!\w|(?:${OPERATOR}|\bmod) *)(${TERM}(?: *${OPERATOR} *${TERM})+) mod (?=\w+ *(?:[=!<>]|(?:in|is|not)\b))`,
  "g",
);
const PLAIN_SUM = String.raw`(\w+(?: *${OPERATOR} *\w+)*)`;
/** "x or y is odd", but not the end of "y > x or y is odd". */
const SHARED_VERB = new RegExp(
  String.raw`(?<=(?:^|\(|\b(?:and|or|not|implies) ) *)${PLAIN_SUM} (and|or) ${PLAIN_SUM} (?:is|are) (?:both )?${KIND}`,
  "g",
);

/** "x = y", "x is even and y mod 3 = 1". */
export function formulaIn(typed: string): string {
  return typed
    .replace(/(?<![<>=!])=(?!=)/g, "==")
    .replace(/≠/g, "!=")
    .replace(SUM_MODULO, "($1) % ")
    .replace(/\bmod\b/g, "%")
    .replace(SHARED_VERB, "($1 is $4 $2 $3 is $4)")
    .replace(DIVISIBILITY, (_, ...words) => {
      const [sum, kind, divisor = "2"] = words as string[];
      return `(${sum}) % ${divisor} == ${kind === "odd" ? 1 : 0}`;
    });
}

/** A field shows a subtraction game as its amounts alone, and any other by its name. */
export function gameAsTyped(game = ""): string {
  return /^subtract\((\d[^a-z()]*)\)$/.exec(game)?.[1]?.replace(/, */g, ", ") ?? game;
}
