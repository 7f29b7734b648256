// How long the page takes from opening until a move can be made. See docs/benchmarks.md.

import { statSync } from "node:fs";
import { launch, PAGE, PROJECTOR } from "./browser";

const RUNS = 11;
const READY = '.token[aria-disabled="false"]';

const browser = await launch();
const times: number[] = [];
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage({ viewport: PROJECTOR });
  await page.addInitScript(`new MutationObserver((_, observer) => {
    if (!document.querySelector('${READY}')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.log(performance.now())));
  }).observe(document, { childList: true, subtree: true });`);
  const [message] = await Promise.all([page.waitForEvent("console"), page.goto(PAGE)]);
  times.push(Math.round(Number(message.text())));
  await page.close();
}
await browser.close();

times.sort((a, b) => a - b);
const size = (statSync(new URL(PAGE)).size / 1e6).toFixed(2);
console.log(`| Size | Ready, median of ${RUNS} | Slowest |\n|--:|--:|--:|`);
console.log(`| ${size} MB | ${times[RUNS >> 1]} ms | ${times.at(-1)} ms |`);
