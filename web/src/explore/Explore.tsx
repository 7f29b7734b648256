import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { go, link, type Settings } from "../address";
import { useAnswer } from "../engine/hooks";
import type { Refusal } from "../engine/protocol";
import { Button, Field } from "../parts/controls";
import { Problem, Waiting, Working } from "../parts/messages";
import { Editor } from "./Editor";
import { Guide } from "./Guide";
import { PatternText, Picture, TableOfValues } from "./results";

const FIRST_RULES = `position n  # one heap of n tokens
move n - k  for k in 1, 3, 4
# Change the amounts, and watch.
`;

/** How long typing must pause before the address, and so the results, follow it. */
const TYPING_MS = 300;

export function Explore({ settings }: { settings: Settings }) {
  const { rules = FIRST_RULES, to = "", held = "1" } = settings;
  const address = link("explore", settings);
  const [draft, setDraft] = useState({ rules, to, held });
  const isTyping = draft.rules !== rules || draft.to !== to || draft.held !== held;
  const drafted = {
    rules: draft.rules,
    to: draft.to || undefined,
    held: draft.held === "1" ? undefined : draft.held,
  };
  const edit = (change: Settings) => setDraft((earlier) => ({ ...earlier, ...change }));
  useLayoutEffect(() => setDraft({ rules, to, held }), [address]);
  useLayoutEffect(() => {
    if (!isTyping) return;
    const timer = setTimeout(() => go("explore", drafted, { isTyping }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft, isTyping]);

  const [isFurther, setIsFurther] = useState(false);
  useEffect(() => setIsFurther(false), [address]);
  const study = { source: { rules }, to, held };
  const examples = useAnswer("examples", {}).answer ?? [];
  const table = useAnswer("table", study);
  const picture = useAnswer("picture", table.answer ? study : null);
  const pattern = useAnswer("pattern", table.answer ? { ...study, further: isFurther } : null);

  const all = [table, picture, pattern];
  const mistake = all.map((each) => each.refusal).find((refusal) => refusal?.field);
  const mistakeIn = (field: string) =>
    mistake?.field === field && !isTyping ? mistake : undefined;
  const inRules = mistakeIn("rules");
  const work = {
    isBusy: all.some((each) => each.isBusy),
    progress: all.find((each) => each.progress)?.progress,
    stop: () => all.forEach((each) => each.stop()),
  };
  /** While the rules have a mistake, the last good result stays, greyed. */
  const look = ({ answer }: { answer?: unknown }) => (answer ? "result" : "result is-stale");
  const jars = table.latest?.jars ?? 1;

  return (
    <div class="columns even">
      <section class="card fields">
        <h1 tabIndex={-1}>Invent a game</h1>
        <div class="field">
          <label for="example">Start from an example</label>
          <select
            id="example"
            value={examples.find((each) => each.rules === rules)?.name ?? ""}
            onChange={({ currentTarget }) =>
              go("explore", {
                rules: examples.find((each) => each.name === currentTarget.value)?.rules,
              })
            }
          >
            <option value="">Your own rules</option>
            {examples.map(({ name }) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </div>
        <Editor
          text={draft.rules}
          mistake={inRules}
          describedBy="mistake"
          onChange={(rules) => edit({ rules })}
        />
        <div id="mistake">
          {inRules && <Problem refusal={inRules} place={lineOf(inRules, rules)} />}
        </div>
        <div class="beside">
          <Field
            label="Up to"
            placeholder="automatic"
            value={draft.to}
            onInput={(to) => edit({ to })}
            refusal={mistakeIn("to")}
          />
          {(jars > 2 || mistakeIn("held")) && (
            <Field
              label={jars > 3 ? "The first jars hold" : "The first jar holds"}
              value={draft.held}
              onInput={(held) => edit({ held })}
              refusal={mistakeIn("held")}
            />
          )}
        </div>
        <div class="afloat">
          <Working work={work} />
        </div>
        {table.latest && (
          <div class="actions">
            <a
              class="button primary"
              href={link("play", { rules: draft.rules, start: table.latest.start })}
            >
              Play this game
            </a>
            {jars === 1 && (
              <a class="button" href={link("discover", { rules: draft.rules })}>
                Make a worksheet
              </a>
            )}
          </div>
        )}
        <Guide />
      </section>
      <div class="side">
        {mistake && (
          <p class="note">
            {table.latest
              ? "These results are from before the mistake. Mend it, and they will follow."
              : "Mend the mistake, and the pattern, the table and the picture will appear."}
          </p>
        )}
        <section class="card" aria-busy={pattern.isBusy}>
          <h2 tabIndex={-1}>Pattern</h2>
          {!pattern.isBusy && !mistake && <Waiting asked={pattern} />}
          {pattern.latest && (
            <div class={look(pattern)} aria-live="polite">
              <PatternText {...pattern.latest} />
              {pattern.latest.status !== "proved" && !isFurther && (
                <Button isOff={!pattern.answer} onClick={() => setIsFurther(true)}>
                  Search further
                </Button>
              )}
            </div>
          )}
        </section>
        <section class="card" aria-busy={table.isBusy}>
          <h2 tabIndex={-1}>Table</h2>
          {!table.isBusy && !mistake && <Waiting asked={table} />}
          {table.latest && (
            <div class={look(table)}>
              <TableOfValues {...table.latest} />
            </div>
          )}
        </section>
        <section class="card" aria-busy={picture.isBusy}>
          <h2 tabIndex={-1}>Picture</h2>
          {!picture.isBusy && !mistake && <Waiting asked={picture} />}
          {picture.latest && (
            <div class={look(picture)}>
              <Picture {...picture.latest} />
            </div>
          )}
        </section>
      </div>
    </div>
  );
}

function lineOf({ span }: Refusal, text: string): string {
  return span ? `Line ${text.slice(0, span[0]).split("\n").length}: ` : "";
}
