// A match under way: whose turn it is, and all that the players can do.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { go, type Settings } from "../address";
import { useAnswer, useTask } from "../engine/hooks";
import type { MatchRecord, MatchState, Proposal, Refusal } from "../engine/protocol";
import { Button } from "../parts/controls";
import { Coach, refusalText, Waiting, Working, type Remark } from "../parts/messages";
import { Scene } from "../parts/Scene";
import { Amount, NO_TAKE, Shelf } from "../parts/Shelf";
import { capital, counted } from "../words";
import { Afterwards } from "./Afterwards";
import { Board } from "./Board";
import { commentary } from "./commentary";
import { canDrawTokens, Heaps, type Picked } from "./Heaps";
import { AllMoves } from "./lists";
import { freshSitting, undoneTo, type Played, type Seats, type Sitting } from "./sitting";

/** The computer waits this long, so that a class can see each move. */
const PAUSE_MS = 700;
const MAX_MOVE_BUTTONS = 5;
const OUT_OF_REACH = "No one move takes the cookie there. The dots show where it can go.";

interface Props {
  settings: Settings;
  record: MatchRecord;
  state: MatchState;
  /** Whether `state` is that of `record`, and not of a move earlier. */
  isReady: boolean;
  seats: Seats;
  sitting: Sitting;
  onChange: (sitting: Sitting) => void;
}

export function Match({ settings, record, state, isReady, seats, sitting, onChange }: Props) {
  const task = useTask();
  const [picked, setPicked] = useState<Picked>();
  const [take, setTake] = useState(NO_TAKE);
  const [remark, setRemark] = useState<Remark>();
  const [isNudged, setIsNudged] = useState(false);
  useLayoutEffect(() => {
    task.stop();
    setPicked(undefined);
    setTake(NO_TAKE);
    setRemark(undefined);
    setIsNudged(false);
  }, [sitting]);

  const play = (typed: string, how?: Partial<Played>) =>
    onChange({ ...sitting, moves: [...sitting.moves, { typed, ...how }] });
  const rewind = (made: number) => onChange({ ...sitting, moves: sitting.moves.slice(0, made) });

  const isOver = state.winner !== null;
  const isComputers = !isOver && state.toMove === seats.computer;
  const isOff = !isReady || isOver || isComputers;
  const seed = seats.isFallible ? sitting.seed : undefined;
  const reply = useAnswer("reply", isReady && isComputers ? { record, seed } : null);
  useEffect(() => {
    if (!reply.answer) return;
    const { move, isGuess } = reply.answer;
    const timer = setTimeout(() => play(move.typed, { isGuess }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [reply.answer, sitting]);

  const refuse = (refusal: Refusal) =>
    setRemark({ tone: "bad", lead: "Not that.", text: refusalText(refusal) });
  const propose = (proposal: Proposal, slots?: number[]) => {
    if (isOff) return;
    task.ask("judge", { record, proposal }, ({ answer, refusal }) => {
      if (answer) play(answer.typed, { slots });
      else refuse("leave" in proposal ? { message: OUT_OF_REACH } : refusal);
    });
  };
  const hint = () =>
    task.ask("reply", { record }, ({ answer, refusal }) => {
      if (refusal) return refuse(refusal);
      setRemark({ tone: "hint", lead: "Hint:", text: isNudged ? answer.why : answer.nudge });
      setIsNudged(true);
    });
  const pick = (next?: Picked) => {
    setPicked(next);
    if (remark?.tone === "bad") setRemark(undefined);
  };

  const takePicked = () => {
    if (!picked) return;
    const { heap, slots } = picked;
    propose({ take: { amount: String(slots.length), from: [heap] } }, slots);
  };

  const layout = state.layout === "heaps" && !canDrawTokens(state) ? "jars" : state.layout;
  const takes = state.moves.filter((move) => !move.isPass);
  const hasButtons = state.start.length <= 1 && takes.length <= MAX_MOVE_BUTTONS;
  const buttons = state.moves.filter((move) => hasButtons || move.isPass);
  const hasAmount = layout === "jars" && !hasButtons && !isOver;
  const pointing = state.isPointable ? layout : "words";
  const way = !hasButtons ? pointing : layout === "heaps" ? "tokensOrButtons" : "buttons";
  const undone = undoneTo(sitting.moves.length, seats);
  const isWon = isOver && state.winner !== seats.computer;

  return (
    <div class={`match on-${layout}`}>
      <Scene isWon={isWon}>
        {layout === "heaps" && <Heaps {...{ state, sitting, picked, isOff }} onPick={pick} />}
        {layout === "board" && (
          <Board {...{ state, isOff }} onMove={(leave) => propose({ leave })} />
        )}
        {layout === "jars" && (
          <Shelf
            start={state.start}
            jars={state.now}
            take={take}
            onChange={isOff || !hasAmount ? undefined : setTake}
          />
        )}
        {layout === "words" && <p class="headline">{state.label}</p>}
        {sitting.moves.at(-1)?.isGuess && (
          <p class="help">This is too large to work out, so the computer guessed.</p>
        )}
        {state.memory.length > 0 && <p class="memory">{state.memory.join(" · ")}</p>}
      </Scene>
      <Coach {...(remark ?? commentary(state, seats, way))} />
      <div class="actions">
        {isOver && (
          <Button look="primary" isNext onClick={() => onChange(freshSitting())}>
            Play again
          </Button>
        )}
        {isOver && seats.computer !== undefined && (
          <Button
            onClick={() => go("play", { ...settings, first: seats.computer ? "computer" : "you" })}
          >
            {seats.computer ? "Play second" : "Play first"}
          </Button>
        )}
        {hasAmount && (
          <Amount {...{ take, isOff }} onChange={setTake} onTake={() => propose({ take })} />
        )}
        {(picked || (layout === "heaps" && !hasButtons && !isOver)) && (
          <Button look="primary" isNext isOff={!picked} onClick={takePicked}>
            Take {picked ? counted(picked.slots.length, "token") : "tokens"}
          </Button>
        )}
        {picked && <Button onClick={() => pick(undefined)}>Put back</Button>}
        {!picked &&
          !isOver &&
          buttons.map(({ typed, words, isPass }) => (
            <Button
              key={words}
              look={isPass ? "" : "primary"}
              isNext={!isPass}
              isOff={isOff}
              onClick={() => play(typed)}
            >
              {capital(words)}
            </Button>
          ))}
        <div class="tools">
          {!isOver && (
            <Button look="quiet" isOff={isOff} onClick={hint}>
              {isNudged ? "Bigger hint" : "Hint"}
            </Button>
          )}
          <Button look="quiet" isOff={undone < 0} onClick={() => rewind(undone)}>
            Undo
          </Button>
          {!isOver && (
            <Button look="quiet" isOff={undone < 0} onClick={() => onChange(freshSitting())}>
              Start again
            </Button>
          )}
        </div>
      </div>
      <Working work={task} />
      <Waiting asked={reply} doing="The computer is thinking" />
      {isOver && isReady && (
        <Afterwards {...{ settings, record, state, isWon }} onRewind={rewind} />
      )}
      {!isOver && !hasButtons && (
        <AllMoves {...{ state, isOff }} onPlay={play} onType={(typed) => propose({ typed })} />
      )}
    </div>
  );
}
