import type { Answer, Cell, Pattern, Table } from "../engine/protocol";
import { Badge, Paragraph } from "../parts/messages";
import { OUTCOMES } from "../words";

const HEAPS_IN_A_ROW = 10;

function headline({ of, period, guess }: Pattern): string {
  if (!period) return guess ?? "No pattern shows so far.";
  const what = of === "values" ? "The values" : "Wins and losses";
  const from = period.from === "0" ? "from the start" : `from ${period.from} on`;
  const rise = period.rise === "0" ? "" : `, ${period.rise} higher each time`;
  return `${what} repeat every ${period.length}, ${from}${rise}.`;
}

export function PatternText(pattern: Pattern) {
  const cycle = pattern.period?.cycle;
  return (
    <>
      <p class="headline">
        {headline(pattern)} <Badge status={pattern.status} />
      </p>
      {cycle && (
        <ol class="cycle" aria-label="The part that repeats">
          {cycle.map((mark) => (
            <li class={mark === "0" || mark === "L" ? "lose" : ""}>{mark}</li>
          ))}
        </ol>
      )}
      <Paragraph look="help" sentences={[pattern.how]} />
    </>
  );
}

export function TableOfValues({ axes, side, cells, isCut, isMisere, note }: Table) {
  const isPlane = axes.length > 1;
  const width = isPlane ? side : Math.min(side, HEAPS_IN_A_ROW);
  const rows = Array.from({ length: Math.ceil(cells.length / width) }, (_, row) =>
    cells.slice(row * width, (row + 1) * width),
  );
  const others = new Set(
    cells.filter((cell) => cell.value === undefined).map((cell) => cell.outcome),
  );
  const legend = [
    `The numbers are ${isMisere ? "misère " : ""}Grundy values. A 0 means that the player to move loses, and any other number that they can win.`,
    ...[...others].map((outcome) => `${OUTCOMES[outcome].letter} is ${OUTCOMES[outcome].word}.`),
    isPlane ? `${axes[0]} runs down, and ${axes[1]} across.` : "",
    isCut ? `The table stops at ${side - 1}; the picture goes on.` : "",
    note ?? "",
  ];
  return (
    <>
      <div class="scroller" tabIndex={0} role="group" aria-label="Table of values">
        <table class="values">
          <thead>
            <tr>
              <th scope="col">{axes.join(" \\ ")}</th>
              {rows[0]?.map((_, column) => (
                <th scope="col">{isPlane ? column : `+${column}`}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr>
                <th scope="row">{isPlane ? at : at * width}</th>
                {row.map(entry)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Paragraph look="help" sentences={legend} />
    </>
  );
}

function entry({ outcome, value }: Cell) {
  return (
    <td>
      <span class={outcome}>{value ?? OUTCOMES[outcome].letter}</span>
    </td>
  );
}

/** As an image, in which nothing can run. */
export function Picture({ svg, title }: Answer<"picture">) {
  const address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return (
    <>
      <img class="picture" src={address} alt={title} />
      <a href={address} download="picture.svg">
        Save the picture
      </a>
    </>
  );
}
