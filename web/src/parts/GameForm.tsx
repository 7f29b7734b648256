// Which game, how large, and with which twists: the settings that Play and Discover share.

import { useLayoutEffect, useState } from "preact/hooks";
import { go, link, type Settings, type View } from "../address";
import type { Refusal } from "../engine/protocol";
import { Button, Field, Form, Tick } from "./controls";
import { useReturnToStage } from "./focus";
import { Problem } from "./messages";

/** The field shows a subtraction game as its amounts alone, and any other by its name. */
const shown = (game = "") =>
  /^subtract\((\d[^a-z()]*)\)$/.exec(game)?.[1]?.replace(/, */g, ", ") ?? game;

function named(typed: string): string {
  const text = typed.trim().replace(/^(\d[\d, ]*) (?:or|and) (\d+)$/, "$1,$2");
  return /^\p{L}/u.test(text) ? text : `subtract(${text.replace(/, */g, ",")})`;
}

interface Props {
  view: View;
  settings: Settings;
  size: { key: "start" | "to"; label: string };
  asked: { isBusy: boolean; refusal?: Refusal };
}

export function GameForm({ view, settings, size, asked }: Props) {
  const { refusal } = asked;
  const returnToStage = useReturnToStage(asked);
  const [game, setGame] = useState("");
  const [amount, setAmount] = useState("");
  useLayoutEffect(() => {
    setGame(shown(settings.game));
    setAmount(settings[size.key] ?? "");
  }, [settings.game, settings[size.key]]);

  const hasRules = settings.rules !== undefined;
  const apply = (changes?: Settings) =>
    go(view, {
      ...settings,
      game: hasRules ? undefined : named(game),
      [size.key]: amount,
      ...changes,
    });
  const twist = (key: "misere" | "pass", label: string) => (
    <Tick
      label={label}
      isOn={settings[key] === "1"}
      onChange={(isOn) => apply({ [key]: isOn ? "1" : undefined })}
    />
  );
  return (
    <Form
      onSubmit={() => {
        apply();
        returnToStage();
      }}
    >
      {hasRules ? (
        <div>
          <a href={link("explore", { rules: settings.rules })}>Edit these rules</a>
          {refusal?.field === "rules" && <Problem refusal={refusal} />}
        </div>
      ) : (
        <Field
          label="Amounts to take, or a game’s name"
          placeholder="1, 3, 4"
          value={game}
          onInput={setGame}
          refusal={refusal?.field === "game" && refusal}
        />
      )}
      <div class="beside">
        <Field
          label={size.label}
          value={amount}
          onInput={setAmount}
          refusal={refusal?.field === size.key && refusal}
        />
        <Button>Set up</Button>
      </div>
      <div>
        {twist("misere", "Last move loses (misère)")}
        {twist("pass", "One pass, for either player")}
      </div>
    </Form>
  );
}
