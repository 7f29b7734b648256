// Takes the README's picture again.

import { launch, PAGE, PROJECTOR } from "./browser";

const browser = await launch();
const page = await browser.newPage({ viewport: PROJECTOR, reducedMotion: "reduce" });
await page.goto(PAGE);
await page.getByRole("button", { name: "Take 2" }).click();
await page.getByText("Your turn. The computer took").waitFor();
for (const name of ["Token 20", "Token 21"]) await page.getByRole("button", { name }).click();
await page.mouse.move(0, 0);
await page.screenshot({ path: "../docs/pictures/web.png" });
await browser.close();
