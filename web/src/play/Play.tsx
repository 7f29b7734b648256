import { go, link, sourceOf, useProgress, type Settings } from "../address";
import { useAnswer } from "../engine/hooks";
import type { MatchState } from "../engine/protocol";
import { Choice, Presets, type Preset } from "../parts/controls";
import { GameForm } from "../parts/GameForm";
import { Paragraph, Waiting } from "../parts/messages";
import { Log } from "./lists";
import { Match } from "./Match";
import { freshSitting, seating } from "./sitting";

const GAMES: (Preset & { title: string })[] = [
  {
    name: "25 tokens",
    title: "Who takes the last token?",
    settings: { game: "subtract(1,2)", start: "25" },
  },
  {
    name: "Take 1 or 4",
    title: "The challenge: take 1 or 4",
    settings: { game: "subtract(1,4)", start: "25" },
  },
  { name: "Nim", title: "Nim", settings: { game: "nim", start: "3, 4, 5" } },
  { name: "Wythoff’s game", title: "Wythoff’s game", settings: { game: "wythoff", start: "9, 7" } },
  {
    name: "Three jars",
    title: "The three-jar game",
    settings: { game: "cookie", start: "2, 5, 8" },
  },
];

const OPPONENTS = { perfect: "Perfect", fallible: "Makes mistakes", friend: "A friend" };

export function Play({ settings: given }: { settings: Settings }) {
  const usual = GAMES.find((each) => each.settings.game === given.game) ?? GAMES[0]!;
  const settings = { ...usual.settings, ...given };
  if (given.rules !== undefined) delete settings.game;
  const preset = GAMES.find((each) => each.settings.game === settings.game);
  const isUsualStart = settings.start === usual.settings.start;
  const opponent = Object.keys(OPPONENTS).find((key) => key === settings.opponent) ?? "perfect";
  const seats = seating(opponent, settings.first);

  const address = link("play", settings);
  const [sitting, setSitting] = useProgress(address, freshSitting);
  const record = {
    source: sourceOf(settings),
    start: settings.start ?? "",
    moves: sitting.moves.map((move) => move.typed),
  };
  const asked = useAnswer("match", record, address);
  const state = asked.refusal || asked.isStopped ? undefined : asked.latest;
  const title =
    preset === GAMES[0] && settings.misere === "1" ? "Don’t take the last token" : preset?.title;

  return (
    <>
      <Presets view="play" label="Games" all={GAMES} current={isUsualStart ? preset : undefined} />
      <div class="columns">
        <section class="card stage">
          <h1 tabIndex={-1}>{title ?? "Your own game"}</h1>
          {state && <Paragraph look="rules" sentences={rulesOf(state, settings)} />}
          {state && (
            <Match
              key={address}
              {...{ settings, record, state, seats, sitting }}
              isReady={!!asked.answer}
              onChange={setSitting}
            />
          )}
          <Waiting asked={asked} />
        </section>
        <div class="side">
          <section class="card">
            <h2>Who plays?</h2>
            <Choice
              legend="Opponent"
              options={OPPONENTS}
              value={opponent}
              onChange={(opponent) => go("play", { ...settings, opponent })}
            />
            {opponent !== "friend" && (
              <Choice
                legend="First move"
                options={{ you: "You", computer: "Computer" }}
                value={seats.computer === 0 ? "computer" : "you"}
                onChange={(first) => go("play", { ...settings, first })}
              />
            )}
          </section>
          <section class="card">
            <h2>Change the game</h2>
            <GameForm
              view="play"
              settings={settings}
              size={{ key: "start", label: "Start with" }}
              asked={asked}
            />
          </section>
          {state && <Log state={state} names={seats.names} />}
        </div>
      </div>
    </>
  );
}

/** The library speaks of two jars, where the page shows a board. */
function rulesOf({ layout, rules }: MatchState, { game, misere, pass }: Settings): string[] {
  if (layout !== "board") return rules;
  if (game !== "wythoff") return [...rules, "The cookie’s column is jar 1, and its row is jar 2."];
  return [
    "Move the cookie any distance left, down, or diagonally down and left.",
    `Whoever reaches the corner ${misere === "1" ? "loses" : "wins"}.`,
    pass === "1" ? "There is one pass, for either player." : "",
    "Hints call its column jar 1, and its row jar 2.",
  ];
}
