// The pupil marks each heap. Only right marks stay, and the pattern waits for the last of them.

import { useState } from "preact/hooks";
import { gameOf, go, useProgress, type Settings } from "../address";
import type { Heap, Outcome, Worksheet } from "../engine/protocol";
import { Cookie } from "../parts/art";
import { Button } from "../parts/controls";
import { moveFocus } from "../parts/focus";
import { Coach, StrategyText, type Remark } from "../parts/messages";
import { Mark } from "../parts/Reasons";
import { capital, counted, OUTCOMES } from "../words";

export const NO_PATTERN =
  "No simple pattern shows in this game, even much further up. Many games are like that!";

const OPENING: Remark = {
  lead: "Start with the smallest heap.",
  text: "It is winning if you, about to move, can make sure of a win. It is losing if the other player can.",
};
const ADVICE: Remark = {
  lead: "Use the heaps that you have marked.",
  text: "Can you leave the other player a losing one?",
};

interface Props {
  sheet: Worksheet;
  address: string;
  settings: Settings;
}

export function Marking({ sheet, address, settings }: Props) {
  const { heaps, strategy } = sheet;
  const [marked, setMarked] = useProgress<Heap["size"][]>(address, () => []);
  const [chosen, setChosen] = useState<Heap>();
  const [remark, setRemark] = useState<Remark>();
  const [isRevealed, setIsRevealed] = useState(false);

  const isMarked = (heap: Heap) => marked.includes(heap.size);
  const heap = chosen ?? heaps.find((each) => !isMarked(each));
  const answers: Outcome[] = ["win", "lose"];
  if (heaps.some((each) => each.outcome === "draw")) answers.push("draw");

  const mark = ({ size, outcome, text }: Heap, guess: Outcome) => {
    if (guess !== outcome) return setRemark({ tone: "bad", lead: "Not quite.", text });
    setRemark({ tone: "good", lead: "Yes!", text });
    setMarked([...marked, size]);
    setChosen(undefined);
  };
  const choose = (each: Heap) => {
    if (!isMarked(each)) setChosen(each);
    setRemark(isMarked(each) ? { lead: `Heap ${each.size}.`, text: each.text } : undefined);
  };
  const restart = () => {
    setMarked([]);
    setChosen(undefined);
    setRemark(undefined);
    setIsRevealed(false);
  };

  return (
    <>
      <div class="strip" role="group" aria-label="Heaps" onKeyDown={moveFocus}>
        {heaps.map((each) => (
          <button
            key={each.size}
            class={isMarked(each) ? each.outcome : ""}
            aria-label={`Heap ${each.size}: ${isMarked(each) ? OUTCOMES[each.outcome].word : "not marked"}`}
            aria-current={each === heap}
            tabIndex={each === (heap ?? heaps[0]) ? 0 : -1}
            onClick={() => choose(each)}
          >
            <b>{each.size}</b>
            {isMarked(each) ? (
              <Mark outcome={each.outcome} />
            ) : (
              <span class="mark" data-letter="?" />
            )}
          </button>
        ))}
      </div>
      <div class="scene question" aria-live="polite">
        {heap && <Question heap={heap} known={heaps.filter(isMarked)} />}
        {!heap && !isRevealed && (
          <div>
            <h2>Every heap is marked.</h2>
            <p>Look at the losing heaps. What do they have in common? Which would come next?</p>
          </div>
        )}
        {!heap &&
          isRevealed &&
          (strategy ? <StrategyText strategy={strategy} /> : <p>{NO_PATTERN}</p>)}
      </div>
      <div class="actions">
        {heap &&
          answers.map((guess) => (
            <Button key={guess} look={`answer ${guess}`} isNext onClick={() => mark(heap, guess)}>
              {guess === "draw" ? "Draw" : capital(OUTCOMES[guess].word)}
            </Button>
          ))}
        {!heap && !isRevealed && (
          <Button look="primary" isNext onClick={() => setIsRevealed(true)}>
            Show the pattern
          </Button>
        )}
        {!heap && isRevealed && (
          <Button look="primary" isNext onClick={() => go("play", gameOf(settings))}>
            Now play the computer
          </Button>
        )}
        {!heap && (
          <div class="tools">
            <Button look="quiet" onClick={restart}>
              Start again
            </Button>
          </div>
        )}
      </div>
      <Coach {...(remark ?? (marked.length > 0 ? ADVICE : OPENING))} />
    </>
  );
}

function Question({ heap, known }: { heap: Heap; known: Heap[] }) {
  return (
    <>
      <div>
        <h2>
          Your turn, with {counted(heap.size, "token")}.<br /> Is this heap winning or losing?
        </h2>
        {heap.label !== String(heap.size) && <p class="help">In full: {heap.label}.</p>}
        <div class="pile">
          {Array.from({ length: heap.size }, (_, place) => (
            <Cookie place={place} />
          ))}
          {heap.size === 0 && <Cookie isEaten />}
        </div>
      </div>
      <ul class="options" aria-label="Your moves">
        {heap.options.map((option) => {
          const left = known.find((each) => each.size === option.heap);
          return (
            <li>
              <span>{capital(option.told)}</span>
              {left && <Mark outcome={left.outcome} />}
            </li>
          );
        })}
        {heap.hasMore && <li>…and more</li>}
        {heap.options.length === 0 && <li>You have no move.</li>}
      </ul>
    </>
  );
}
