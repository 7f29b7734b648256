import assert from "node:assert/strict";
import { ON_A_PHONE, scenario } from "./harness";

const PATTERN = /multiples? of 3/;

scenario(
  "the pattern shows only once every heap is marked",
  "#discover",
  async (you) => {
    for (let heap = 0; heap <= 13; heap++) {
      await you.sees(`with ${heap} token`);
      if (heap === 4) {
        await you.press("Losing");
        await you.sees(/Not quite.*3/);
        await you.button("Heap 4: not marked").waitFor();
        await you.audit();
      }
      assert.doesNotMatch(await you.text(), PATTERN);
      assert.equal(await you.button("Show the pattern").count(), 0);
      await you.press(heap % 3 ? "Winning" : "Losing");
    }
    await you.press("Show the pattern");
    await you.sees(PATTERN);
    await you.audit();
  },
  ON_A_PHONE,
);

scenario("the worksheet is one page, and its key another", "#discover", async (you) => {
  const pages = async () =>
    (await you.page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)?.length;
  await you.sees("with 0 tokens");
  await you.audit();
  assert.equal(await pages(), 2);
  await you.page.emulateMedia({ media: "print" });
  const [sheet, key] = await you.page.getByRole("article").allInnerTexts();
  assert.doesNotMatch(sheet!, PATTERN);
  assert.match(key!, PATTERN);
  await you.page.emulateMedia({ media: null });
  await you.page.getByLabel("Add the answer key").uncheck();
  assert.equal(await pages(), 1);
});
