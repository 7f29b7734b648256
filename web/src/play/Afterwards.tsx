// What a finished match can teach. Nothing is shown until it is asked for.

import { useState } from "preact/hooks";
import { gameOf, link, type Settings } from "../address";
import { useAnswer } from "../engine/hooks";
import type { Explanation, MatchRecord, MatchState } from "../engine/protocol";
import { Button } from "../parts/controls";
import { Paragraph, StrategyText, Waiting } from "../parts/messages";
import { Reasons } from "../parts/Reasons";

interface Props {
  settings: Settings;
  record: MatchRecord;
  state: MatchState;
  isWon: boolean;
  onRewind: (made: number) => void;
}

export function Afterwards({ settings, record, state, isWon, onRewind }: Props) {
  const [open, setOpen] = useState<"review" | "why">();
  const review = useAnswer("review", open === "review" ? record : null);
  const why = useAnswer("explain", open === "why" ? record : null);
  const isNews = (sentence: string) => !state.rules.includes(sentence);
  const slip = review.answer?.after ?? null;
  return (
    <div class="afterwards">
      <div class="actions">
        <h2>{isWon ? "Luck, or a plan?" : "There is a secret."}</h2>
        {state.isOneHeap && (
          <a class="button" href={link("discover", gameOf(settings))}>
            Discover it yourself
          </a>
        )}
        {!isWon && state.history.length > 0 && (
          <Button look="quiet" onClick={() => setOpen("review")}>
            Where did it go wrong?
          </Button>
        )}
        <Button look="quiet" onClick={() => setOpen(open === "why" ? undefined : "why")}>
          {open === "why" ? "Hide the strategy" : "Tell me the strategy"}
        </Button>
      </div>
      <Waiting asked={open === "why" ? why : review} />
      <div aria-live="polite">
        {review.answer && <p class="note">{review.answer.text}</p>}
        {slip !== null && <Button onClick={() => onRewind(slip)}>Go back to that move</Button>}
        {why.answer && <Argument {...why.answer} opening={why.answer.opening.filter(isNews)} />}
      </div>
    </div>
  );
}

function Argument({ opening, steps, bridge, columns, strategy, conclusion }: Explanation) {
  return (
    <div class="argument">
      <Paragraph sentences={opening} />
      <Reasons reasons={steps} />
      <Paragraph sentences={bridge} />
      {columns && (
        <>
          <Paragraph sentences={columns.before} />
          <table class="binary">
            <thead>
              <tr>
                <th>Heap</th>
                <th>Worth</th>
                <th>In binary</th>
              </tr>
            </thead>
            <tbody>
              {columns.rows.map(({ label, heap, binary }) => (
                <tr>
                  <th scope="row">{label}</th>
                  <td>{heap}</td>
                  <td>
                    <code>{binary}</code>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <Paragraph sentences={columns.after} />
        </>
      )}
      {strategy && <StrategyText strategy={strategy} />}
      <Paragraph sentences={conclusion} />
    </div>
  );
}
