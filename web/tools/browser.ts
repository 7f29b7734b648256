// Opens the built page from disk, in the Chromium that CHROMIUM names or that is on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 320, height: 640 };

export function launch() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath)
    throw new Error("Put chromium on PATH, or set CHROMIUM to a browser's path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
