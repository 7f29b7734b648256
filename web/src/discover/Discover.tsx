import { useState } from "preact/hooks";
import { link, sourceOf, type Settings } from "../address";
import { useAnswer } from "../engine/hooks";
import { Button, Presets, Tick, type Preset } from "../parts/controls";
import { GameForm } from "../parts/GameForm";
import { Paragraph, Waiting } from "../parts/messages";
import { Marking } from "./Marking";
import { Printout } from "./Printout";

const GAMES: Preset[] = [
  { name: "Take 1 or 2", settings: { game: "subtract(1,2)", to: "13" } },
  { name: "Take 1 or 4", settings: { game: "subtract(1,4)", to: "20" } },
  { name: "Take 1, 2 or 3", settings: { game: "subtract(1,2,3)", to: "13" } },
  { name: "Take 1, 3 or 4", settings: { game: "subtract(1,3,4)", to: "20" } },
];

const PASS_ADVICE = "In these heaps the pass is still unused. Do the game without it first.";

export function Discover({ settings: given }: { settings: Settings }) {
  const game = given.rules === undefined ? (given.game ?? GAMES[0]!.settings.game) : undefined;
  const preset = GAMES.find((each) => each.settings.game === game);
  const settings = { ...given, game, to: given.to ?? preset?.settings.to ?? "20" };
  const address = link("discover", settings);
  const asked = useAnswer("worksheet", { source: sourceOf(settings), to: settings.to });
  const advice = settings.pass === "1" ? [PASS_ADVICE] : [];
  const sheet = asked.answer && { ...asked.answer, rules: [...asked.answer.rules, ...advice] };
  const [hasKey, setHasKey] = useState(true);
  return (
    <>
      <Presets view="discover" label="Games" all={GAMES} current={preset} />
      <div class={sheet ? "columns screen-only" : "columns"}>
        <section class="card stage">
          <h1 tabIndex={-1}>Think from the end</h1>
          {sheet && <Paragraph look="rules" sentences={sheet.rules} />}
          {sheet && <Marking key={address} {...{ sheet, address, settings }} />}
          <Waiting asked={asked} />
        </section>
        <div class="side">
          <section class="card">
            <h2>Change the game</h2>
            <GameForm
              view="discover"
              settings={settings}
              size={{ key: "to", label: "Largest heap" }}
              asked={asked}
            />
          </section>
          <section class="card fields">
            <h2>On paper</h2>
            <Tick
              label="Add the answer key, on a page of its own"
              isOn={hasKey}
              onChange={setHasKey}
            />
            <Button isOff={!sheet} onClick={() => print()}>
              Print the worksheet
            </Button>
          </section>
        </div>
      </div>
      {sheet && <Printout sheet={sheet} hasKey={hasKey} />}
    </>
  );
}
