import { useLayoutEffect, useState } from "preact/hooks";
import { go, link, useProgress, type Settings } from "../address";
import { useAnswer } from "../engine/hooks";
import type { Step, Take } from "../engine/protocol";
import { Button, Field, Form, Presets, type Preset } from "../parts/controls";
import { useReturnToStage } from "../parts/focus";
import { Waiting } from "../parts/messages";
import { Attempt } from "./Attempt";
import { Solution } from "./Solution";

const PUZZLES: Preset[] = [
  { name: "Warm-up", settings: { jars: "2, 3, 5" } },
  { name: "Four jars", settings: { jars: "6, 7, 10, 13" } },
  { name: "One to seven", settings: { jars: "1..7" } },
  { name: "Fibonacci", settings: { jars: "1, 2, 3, 5, 8, 13" } },
  { name: "Six jars", settings: { jars: "1, 2, 4, 12, 13, 15" } },
  { name: "A hard one", settings: { jars: "5, 11, 14, 19, 22, 25, 33" } },
];

export function Jars({ settings }: { settings: Settings }) {
  const jars = settings.jars ?? PUZZLES[0]!.settings.jars!;
  const puzzle = PUZZLES.find((each) => each.settings.jars === jars);
  const next = puzzle && PUZZLES[PUZZLES.indexOf(puzzle) + 1];
  return (
    <>
      <Presets view="jars" label="Puzzles" all={PUZZLES} current={puzzle} />
      <Puzzle jars={jars} next={next && link("jars", next.settings)} />
    </>
  );
}

function Puzzle({ jars, next }: { jars: string; next?: string }) {
  const [takes, setTakes] = useProgress<Take[]>(link("jars", { jars }), () => []);
  const [typed, setTyped] = useState(jars);
  /** How many moves of the best solution are shown, if it is open. */
  const [shown, setShown] = useState<number>();
  useLayoutEffect(() => {
    setTyped(jars);
    setShown(undefined);
  }, [jars]);

  const shelf = useAnswer("shelf", { jars, takes }, jars);
  const fewest = useAnswer("fewest", { jars, takes: [] });
  const state = shelf.refusal || shelf.isStopped ? undefined : shelf.latest;
  const best = fewest.answer;
  const returnToStage = useReturnToStage(shelf);
  const fill = () => {
    go("jars", { jars: typed });
    setShown(undefined);
    returnToStage();
  };
  const isWatching = best && shown !== undefined;

  return (
    <div class="columns">
      <section class="card stage">
        <h1 tabIndex={-1}>{isWatching ? "The best solution" : "Empty the jars"}</h1>
        <p class="rules">
          In one move, choose any jars and take the same number of cookies from each.
        </p>
        {state && isWatching && (
          <Solution start={state.start} best={best} shown={shown} onShow={setShown} />
        )}
        {state && !isWatching && (
          <Attempt
            key={jars}
            {...{ jars, takes, state, best, next }}
            isReady={!!shelf.answer}
            onTakes={setTakes}
            onWatch={() => setShown(0)}
          />
        )}
        <Waiting asked={shelf} />
      </section>
      <div class="side">
        {state && (
          <section class="card">
            <h2>{isWatching ? "Its moves" : "Your moves"}</h2>
            <dl class="score">
              <div>
                <dt>So far</dt>
                <dd>{isWatching ? shown : state.steps.length}</dd>
              </div>
              <div>
                <dt>Fewest possible</dt>
                <dd>
                  {!best
                    ? "?"
                    : best.lower < best.upper
                      ? `${best.lower} to ${best.upper}`
                      : best.upper}
                </dd>
              </div>
            </dl>
            {!fewest.refusal?.field && <Waiting asked={fewest} doing="Finding the fewest" />}
            <Moves steps={isWatching ? best.steps.slice(0, shown) : state.steps} />
          </section>
        )}
        <section class="card">
          <h2>Fill your own jars</h2>
          <Form onSubmit={fill}>
            <Field
              label="Cookies in each jar"
              help="Such as 4, 7, 8, 9 or 1..15"
              value={typed}
              onInput={setTyped}
              refusal={shelf.refusal?.field === "jars" && shelf.refusal}
            />
            <Button>Fill the jars</Button>
          </Form>
        </section>
      </div>
    </div>
  );
}

function Moves({ steps }: { steps: Step[] }) {
  return steps.length === 0 ? null : (
    <ol class="log">
      {steps.map((step) => (
        <li>{step.words}</li>
      ))}
    </ol>
  );
}
