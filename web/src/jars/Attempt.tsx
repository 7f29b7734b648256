// The pupil's own try at a set of jars.

import { useLayoutEffect, useState } from "preact/hooks";
import { useTask } from "../engine/hooks";
import type { Answer, Bounds, Refusal, Take } from "../engine/protocol";
import { Button } from "../parts/controls";
import { Coach, refusalText, Working, type Remark } from "../parts/messages";
import { Scene } from "../parts/Scene";
import { Amount, NO_TAKE, Shelf } from "../parts/Shelf";
import { counted } from "../words";

interface Props {
  jars: string;
  takes: Take[];
  state: Answer<"shelf">;
  isReady: boolean;
  best?: Bounds;
  /** The address of the next puzzle. */
  next?: string;
  onTakes: (takes: Take[]) => void;
  onWatch: () => void;
}

export function Attempt({ jars, takes, state, isReady, best, next, onTakes, onWatch }: Props) {
  const task = useTask();
  const [take, setTake] = useState(NO_TAKE);
  const [remark, setRemark] = useState<Remark>();
  const [isNudged, setIsNudged] = useState(false);
  useLayoutEffect(() => {
    task.stop();
    setTake(NO_TAKE);
    setRemark(undefined);
    setIsNudged(false);
  }, [takes]);

  const refuse = (refusal: Refusal) =>
    setRemark({ tone: "bad", lead: "Not yet.", text: refusalText(refusal) });
  const move = () =>
    task.ask("shelf", { jars, takes: [...takes, take] }, ({ refusal }) =>
      refusal ? refuse(refusal) : onTakes([...takes, take]),
    );
  const hint = () =>
    task.ask("jarHint", { jars, takes }, ({ answer, refusal }) => {
      if (refusal) return refuse(refusal);
      const text = isNudged ? `${answer.step?.words}.` : outlook(answer, takes.length, best);
      setRemark({ tone: "hint", lead: "Hint:", text });
      if (isNudged && answer.step) setTake(answer.step);
      setIsNudged(true);
    });
  const change = (changed: Take) => {
    setTake(changed);
    if (remark?.tone === "bad") setRemark(undefined);
  };

  const { start, steps, isEmpty } = state;
  const isMatched = isEmpty && !!best && steps.length <= best.upper;
  return (
    <>
      <Scene isWon={isMatched}>
        <Shelf
          start={start}
          jars={steps.at(-1)?.after ?? start}
          take={take}
          onChange={isEmpty ? undefined : change}
        />
      </Scene>
      <Coach {...(remark ?? (isEmpty ? verdict(steps.length, best) : prompt(state, best)))} />
      <div class="actions">
        {!isEmpty && <Amount take={take} isOff={!isReady} onChange={change} onTake={move} />}
        {isMatched && next && (
          <a class="button primary" href={next} data-next>
            Next puzzle
          </a>
        )}
        {isEmpty && (
          <Button look={isMatched && next ? "" : "primary"} isNext onClick={() => onTakes([])}>
            Try again
          </Button>
        )}
        <div class="tools">
          {!isEmpty && (
            <Button look="quiet" onClick={hint}>
              {isNudged ? "Bigger hint" : "Hint"}
            </Button>
          )}
          <Button look="quiet" isOff={!takes.length} onClick={() => onTakes(takes.slice(0, -1))}>
            Undo
          </Button>
          {!isEmpty && (
            <Button look="quiet" isOff={!takes.length} onClick={() => onTakes([])}>
              Start again
            </Button>
          )}
          <Button look="quiet" isOff={!best} onClick={onWatch}>
            Show the best solution
          </Button>
        </div>
      </div>
      <Working work={task} />
    </>
  );
}

function prompt({ steps }: Answer<"shelf">, best?: Bounds): Remark {
  if (steps.length > 0) {
    const left = steps.at(-1)?.after.join(", ");
    return { lead: `${counted(steps.length, "move")} so far.`, text: `The jars now hold ${left}.` };
  }
  return {
    lead: best ? `Can you do it in ${counted(best.upper, "move")}?` : "How few moves do you need?",
    text: "Tap some jars, set the amount, and take.",
  };
}

function verdict(moves: number, best?: Bounds): Remark {
  const lead = `All empty in ${counted(moves, "move")}!`;
  if (!best) return { tone: "good", lead };
  if (moves === best.lower) return { tone: "good", lead, text: "That is the fewest possible." };
  if (moves > best.upper)
    return { lead, text: `It can be done in ${best.upper}. Can you find how?` };
  const how = moves < best.upper ? "beats" : "matches";
  return { tone: "good", lead, text: `That ${how} the best that the computer found.` };
}

/** What can still be reached, without naming a move. */
function outlook(rest: Bounds, made: number, best?: Bounds): string {
  const more = counted(rest.upper, "more move");
  if (best && made + rest.lower > best.upper) {
    return `From here you can finish in ${more}, which makes ${made + rest.upper}. To reach ${best.upper}, undo and try another way.`;
  }
  return made === 0
    ? "Look for a move that leaves two jars equal, or empties one. Equal jars can be emptied together."
    : `From here you can finish in ${more}. Try to make jars equal, or empty.`;
}
