import assert from "node:assert/strict";
import { address, ON_A_PHONE, scenario, type Visit } from "./harness";

async function take(you: Visit, amount: string, jars: number[]) {
  for (const jar of jars) await you.press(new RegExp(`^Jar ${jar}:`));
  await you.page.getByLabel("Amount to take").fill(amount);
  await you.press("Take");
}

scenario("a typed set is solved in the fewest moves", "#jars", async (you) => {
  await you.page.getByLabel("Cookies in each jar").fill("{13, 10, 7, 6}");
  await you.press("Fill the jars");
  await you.sees("Can you do it in 3 moves?");
  await take(you, "7", [1, 2, 3]);
  await you.sees("now hold 6, 3, 0, 6");
  await take(you, "4", [1, 2, 4]);
  await you.sees("You cannot take 4 from a jar with 3.");
  await you.audit();
  await take(you, "3", []);
  await you.sees("now hold 3, 0, 0, 3");
  await take(you, "3", [1, 4]);
  await you.sees("That is the fewest possible.");
  await you.audit();
});

scenario(
  "hints go on from where the pupil stands",
  address("jars", { jars: "1..7" }),
  async (you) => {
    await you.sees("in 3 moves");
    await take(you, "1", [7]);
    await you.sees("1 move so far");
    await you.press("Hint");
    await you.sees("To reach 3, undo");
    await you.press("Bigger hint");
    await you.sees(/Hint: Take \d/);
    await you.press("Take");
    await you.sees("2 moves so far");
  },
);

scenario(
  "the best solution goes step by step, with equal and empty jars",
  address("jars", { jars: "5, 0, 2, 5, 3" }),
  async (you) => {
    await you.press("Show the best solution");
    await you.sees("Move 1 of 2");
    await you.audit();
    await you.press("Next step");
    await you.press("Next step");
    await you.sees("Why no fewer?");
    assert.equal(await you.button(/: 0 cookies/).count(), 5);
  },
  ON_A_PHONE,
);
