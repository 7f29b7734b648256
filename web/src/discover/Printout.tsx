// The worksheet and its key. They show only on paper.

import type { Worksheet } from "../engine/protocol";
import { Paragraph, StrategyText } from "../parts/messages";
import { Reasons } from "../parts/Reasons";
import { NO_PATTERN } from "./Marking";

const QUESTIONS = [
  "Which heaps are losing? What do they have in common?",
  "Carry your pattern on. What are the next three losing heaps? Check one of them.",
  "Write a plan that a friend could follow, to win every time from a winning heap.",
];

export function Printout({ sheet, hasKey }: { sheet: Worksheet; hasKey: boolean }) {
  const { rules, heaps, strategy } = sheet;
  const hasDraws = heaps.some((heap) => heap.outcome === "draw");
  return (
    <div class="print-only">
      <article class="sheet">
        <header>
          <span class="brand">Last Cookie</span>
          <span class="blank">Name</span>
          <span class="blank">Date</span>
        </header>
        <h1>Think from the end</h1>
        <Paragraph look="rules" sentences={rules} />
        <p>
          Play a few games with a partner. Then imagine that it is your turn. Write <b>W</b> if the
          heap is <b>winning</b>: you can make sure that you win. Write <b>L</b> if it is{" "}
          <b>losing</b>: whatever you do, your partner can beat you.
          {hasDraws && " Write D if neither of you can force a win."} Start with the smallest heap,
          and use the answers that you already have.
        </p>
        <div class="boxes">
          {heaps.map(({ size }) => (
            <div>
              <b>{size}</b>
              <span class="dots">
                {Array.from({ length: size }, () => (
                  <i />
                ))}
              </span>
              <span class="box" />
            </div>
          ))}
        </div>
        <ol class="questions">
          {QUESTIONS.map((question) => (
            <li>{question}</li>
          ))}
        </ol>
      </article>
      {hasKey && (
        <article class="sheet key">
          <header>
            <span class="brand">Last Cookie</span>
            <span>For the teacher</span>
          </header>
          <h1>Answer key</h1>
          <Paragraph look="rules" sentences={rules} />
          {strategy ? <StrategyText strategy={strategy} /> : <p>{NO_PATTERN}</p>}
          <Reasons reasons={heaps} />
        </article>
      )}
    </div>
  );
}
