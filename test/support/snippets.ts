import { readdirSync, readFileSync } from "node:fs";

export const root = new URL("../../", import.meta.url);
export const pages = [
  "README.md",
  ...readdirSync(new URL("docs", root), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name.replaceAll("\\", "/")}`),
];

export const readPage = (page: string) => readFileSync(new URL(page, root), "utf8").replaceAll("\r\n", "\n");

/** The `ts` blocks of a page, each with the output that the page says it prints. */
export function snippetsOf(page: string) {
  const blocks = readPage(page).matchAll(/^```ts( no-run)?\n([^]*?)^```\n(?:\n```text\n([^]*?)^```)?/gm);
  return Array.from(blocks, ([, noRun, code, output], index) => ({
    name: `${page.replace(/\W/g, "-")}-${index + 1}`,
    runs: !noRun,
    code,
    output,
  }));
}
