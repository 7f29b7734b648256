// Heaps of tokens to pick from.

import { useState } from "preact/hooks";
import type { MatchState } from "../engine/protocol";
import { Cookie } from "../parts/art";
import { moveFocus } from "../parts/focus";
import { toggled } from "../parts/Shelf";
import { counted } from "../words";
import type { Sitting } from "./sitting";

const MAX_TOKENS = 100;

export interface Picked {
  heap: number;
  slots: number[];
}

/** A token stays in its slot, and leaves crumbs there. */
type Slot = "token" | "just-taken" | "taken";

export function canDrawTokens({ start, now }: MatchState): boolean {
  return [start, now].every(
    (heaps) => heaps.reduce((sum, heap) => sum + Number(heap), 0) <= MAX_TOKENS,
  );
}

const tokensIn = (slots: Slot[]) => slots.flatMap((slot, at) => (slot === "token" ? [at] : []));

/** Follows each heap through the match. One that split or grew is laid out afresh. */
function layOut({ start, history }: MatchState, { moves }: Sitting): Slot[][] {
  const fresh = (size: string) => Array<Slot>(Math.min(Number(size), MAX_TOKENS)).fill("token");
  return history.reduce(
    (heaps, { after }, turn) =>
      after.map((size, heap) => {
        const slots = heaps[heap] ?? [];
        const tokens = tokensIn(slots);
        if (after.length !== heaps.length || tokens.length < Number(size)) return fresh(size);
        const lost = tokens.slice(Number(size));
        const chosen = moves[turn]?.slots;
        const gone = chosen?.length === lost.length ? chosen : lost;
        return slots.map((slot, at) =>
          gone.includes(at) ? "just-taken" : slot === "token" ? slot : "taken",
        );
      }),
    start.map(fresh),
  );
}

interface Props {
  state: MatchState;
  sitting: Sitting;
  picked?: Picked;
  isOff: boolean;
  onPick: (picked?: Picked) => void;
}

export function Heaps({ state, sitting, picked, isOff, onPick }: Props) {
  const heaps = layOut(state, sitting);
  const [focused, setFocused] = useState<number>();
  const most = Math.max(0, ...heaps.map((slots) => slots.length));
  const size = most > 30 || heaps.length > 4 ? "small" : heaps.length > 1 ? "medium" : "large";
  return (
    <div class={`heaps ${size}`} style={{ "--most": most }}>
      {heaps.map((slots, heap) => {
        const tokens = tokensIn(slots);
        const name = heaps.length > 1 ? `Heap ${heap + 1}` : "The heap";
        const chosen = picked?.heap === heap ? picked.slots : [];
        const tabStop = tokens.find((slot) => slot === focused) ?? tokens.at(-1);
        const toggle = (slot: number) => {
          const slots = toggled(chosen, slot);
          onPick(slots.length > 0 ? { heap, slots } : undefined);
        };
        return (
          <div
            key={heap}
            class="heap"
            role="group"
            aria-label={`${name}: ${counted(tokens.length, "token")}`}
          >
            <p class="tally" aria-hidden="true">
              <b>{tokens.length}</b> {heaps.length > 1 ? name.toLowerCase() : "left"}
            </p>
            <div class="tokens" onKeyDown={moveFocus}>
              {slots.map((kind, slot) =>
                kind === "token" ? (
                  <button
                    key={slot}
                    class="token"
                    aria-label={`Token ${tokens.indexOf(slot) + 1}${heaps.length > 1 ? ` of ${name.toLowerCase()}` : ""}`}
                    aria-pressed={chosen.includes(slot)}
                    aria-disabled={isOff}
                    tabIndex={slot === tabStop ? 0 : -1}

                    onFocus={() => setFocused(slot)}
                    onClick={() => !isOff && toggle(slot)}
                  >
                    <Cookie place={slot + heap * 7} />
                  </button>
                ) : (
                  <span key={slot} class={`token ${kind}`}>
                    <Cookie place={slot} isEaten />
                    {kind === "just-taken" && <Cookie place={slot + heap * 7} />}
                  </span>
                ),
              )}
            </div>
          </div>
        );
      })}
    </div>
  );
}
