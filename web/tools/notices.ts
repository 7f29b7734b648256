// The licences of everything that goes into the page, read from the packages themselves.

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

interface Artifact {
  manifest_path?: string;
  filenames?: string[];
}

function compiledCrates(): string[] {
  const lines = readFileSync("generated/crates.jsonl", "utf8").trim().split("\n");
  return lines
    .map((line) => JSON.parse(line) as Artifact)
    .filter(({ filenames }) => filenames?.some((name) => name.includes("wasm32")))
    .map(({ manifest_path }) => dirname(manifest_path ?? ""))
    .filter((folder) => dirname(folder) !== resolve("../crates"));
}

/** Where a package offers a choice, it is taken under the MIT licence. */
function licenceIn(folder: string): string {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name));
  const file = files.find((name) => /mit/i.test(name)) ?? files[0];
  if (file) return readFileSync(join(folder, file), "utf8").trim();
  const manifest = readFileSync(join(folder, "Cargo.toml"), "utf8");
  if (!/^license = ".*\bMIT\b/m.test(manifest)) throw new Error(`${folder} has no licence file`);
  const authors = /^authors = \[([^\]]*)\]/m
    .exec(manifest)?.[1]
    ?.replace(/["\s]+/g, " ")
    .trim();
  return `Copyright ${authors ?? "its authors"}. Under the MIT licence, whose text is above.`;
}

/** `inputs` are the files that the bundler read. Packages with the same text share it. */
export function notices(inputs: string[]): string {
  const packages = inputs.flatMap(
    (path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const holders = new Map([[licenceIn(".."), ["lastcookie"]]]);
  for (const folder of [...new Set([...packages, ...compiledCrates()])].sort()) {
    const name = packages.includes(folder) ? folder.replace("node_modules/", "") : basename(folder);
    const text = licenceIn(folder);
    holders.set(text, [...(holders.get(text) ?? []), name]);
  }
  const font = readFileSync("../crates/lastcookie/src/plot/font/OFL.txt", "utf8").trim();
  holders.set(font, ["A subset of Liberation Sans"]);
  return [...holders]
    .map(([text, names]) => `=== ${names.join(", ")} ===\n\n${text}`)
    .join("\n\n\n");
}
