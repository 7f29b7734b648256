// The best solution, a move at a time.

import type { Count, Fewest } from "../engine/protocol";
import { Button } from "../parts/controls";
import { Coach, type Remark } from "../parts/messages";
import { Scene } from "../parts/Scene";
import { NO_TAKE, Shelf } from "../parts/Shelf";
import { counted } from "../words";

interface Props {
  start: Count[];
  best: Fewest;
  /** How many of its moves have been made. */
  shown: number;
  /** Undefined closes it. */
  onShow: (shown?: number) => void;
}

export function Solution({ start, best, shown, onShow }: Props) {
  const step = best.steps[shown];
  const remark: Remark = step
    ? { lead: `Move ${shown + 1} of ${best.upper}.`, text: `${step.words}.` }
    : { tone: "good", lead: `Empty in ${counted(best.upper, "move")}.`, text: whyNoFewer(best) };
  return (
    <>
      <Scene>
        <Shelf start={start} jars={best.steps[shown - 1]?.after ?? start} take={step ?? NO_TAKE} />
      </Scene>
      <Coach {...remark} />
      <div class="actions">
        <Button isOff={shown === 0} onClick={() => onShow(shown - 1)}>
          Previous
        </Button>
        <Button look="primary" isNext isOff={!step} onClick={() => onShow(shown + 1)}>
          Next step
        </Button>
        <div class="tools">
          <Button look="quiet" onClick={() => onShow(undefined)}>
            Back to my try
          </Button>
        </div>
      </div>
    </>
  );
}

function whyNoFewer({ lower, upper, why }: Fewest): string {
  return lower === upper
    ? `Why no fewer? ${why}`
    : `The search was cut short, so there may be a quicker way. It takes at least ${lower}. ${why}`;
}
