// Jars to choose from, and the amount to take from them.

import type { Count, Take } from "../engine/protocol";
import { counted } from "../words";
import { JarPicture } from "./art";
import { Button, Form } from "./controls";

export const NO_TAKE: Take = { amount: "1", from: [] };

export function toggled(places: number[], place: number): number[] {
  return places.includes(place) ? places.filter((other) => other !== place) : [...places, place];
}

interface ShelfProps {
  start: Count[];
  jars: Count[];
  take: Take;
  /** Without it the jars are only shown. */
  onChange?: (take: Take) => void;
}

export function Shelf({ start, jars, take, onChange }: ShelfProps) {
  const fullest = Math.max(1, ...start.map(Number), ...jars.map(Number));
  const style = { "--jars": jars.length, "--digits": String(BigInt(fullest)).length };
  return (
    <div class="shelf" role="group" aria-label="Jars" style={style}>
      {jars.map((count, place) => {
        const isChosen = take.from.includes(place);
        const isOff = !onChange || (count === "0" && !isChosen);
        return (
          <button
            key={place}
            class={count === "0" ? "jar is-empty" : "jar"}
            aria-label={`Jar ${place + 1}: ${counted(count, "cookie")}`}
            aria-pressed={isChosen}
            aria-disabled={isOff}
            tabIndex={isOff ? -1 : 0}
            onClick={() => !isOff && onChange({ ...take, from: toggled(take.from, place) })}
          >
            <span class="taking" data-sign={isChosen ? `−${take.amount || "?"}` : undefined} />
            <JarPicture count={count} fullest={fullest} />
            <span class="count">{count}</span>
          </button>
        );
      })}
    </div>
  );
}

interface AmountProps {
  take: Take;
  isOff: boolean;
  onChange: (take: Take) => void;
  onTake: () => void;
}

export function Amount({ take, isOff, onChange, onTake }: AmountProps) {
  const step = (by: bigint) => {
    const next = (/^\d+$/.test(take.amount) ? BigInt(take.amount) : 0n) + by;
    onChange({ ...take, amount: String(next > 0n ? next : 1n) });
  };
  return (
    <Form look="amount" onSubmit={() => !isOff && onTake()}>
      <div class="stepper">
        <button type="button" aria-label="One fewer" onClick={() => step(-1n)}>
          −
        </button>
        <input
          aria-label="Amount to take"
          inputMode="numeric"
          autocomplete="off"
          maxLength={30}
          size={Math.max(2, take.amount.length)}
          value={take.amount}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onChange({ ...take, amount: event.currentTarget.value })}
        />
        <button type="button" aria-label="One more" onClick={() => step(1n)}>
          +
        </button>
      </div>
      <Button look="primary" isOff={isOff} isNext>
        Take
      </Button>
    </Form>
  );
}
