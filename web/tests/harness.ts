// Every browser test also fails on a request to the network, or an error in the console.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launch, PAGE, PHONE, PROJECTOR } from "../tools/browser";

const browser = await launch();
after(() => browser.close());

export const ON_A_PHONE = { viewport: PHONE, hasTouch: true, isMobile: true };

export class Visit {
  constructor(readonly page: Page) {}

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name: string | RegExp) {
    return this.button(name).click();
  }

  follow(name: string) {
    return this.page.getByRole("link", { name, exact: true }).click();
  }

  sees(text: string | RegExp) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  text() {
    return this.page.locator("main").innerText();
  }

  /** Checks that axe finds nothing serious, and that nothing sticks out at the side. */
  async audit() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      [],
    );
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, this.page.viewportSize()?.width);
  }
}

export async function visiting(
  hash: string,
  steps: (visit: Visit) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({
    viewport: PROJECTOR,
    reducedMotion: "reduce",
    ...options,
  });
  const faults: string[] = [];
  context.setDefaultTimeout(30_000);
  context.on("request", (request) => {
    if (!request.url().startsWith(PAGE) && !/^(data|blob):/.test(request.url()))
      faults.push(request.url());
  });
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  try {
    const page = await context.newPage();
    await page.goto(PAGE + hash);
    await steps(new Visit(page));
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export function scenario(name: string, ...rest: Parameters<typeof visiting>) {
  test(name, () => visiting(...rest));
}

export function address(view: string, settings: Record<string, string>): string {
  const pairs = Object.entries(settings).map(
    ([key, value]) => `${key}=${encodeURIComponent(value)}`,
  );
  return `#${view}?${pairs.join("&")}`;
}
