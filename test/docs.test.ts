import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { pages, readPage, root, snippetsOf } from "./support/snippets.js";

// Inside the checkout, so that "guarded-node" resolves as it does for the examples.
const folder = new URL("test/snippets/", root);
const snippets = pages.flatMap(snippetsOf);
const fileOf = ({ name }) => fileURLToPath(new URL(`${name}.ts`, folder));

beforeAll(() => {
  mkdirSync(folder, { recursive: true });
  for (const snippet of snippets) writeFileSync(fileOf(snippet), snippet.code);
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the docs' code, the examples and the type tests pass the type checker", () => {
  const { stdout, status } = spawnSync("npx tsc -p test/types", { cwd: root, encoding: "utf8", shell: true });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test.each(snippets.filter((snippet) => snippet.runs))(
  "$name runs, and prints what its page says",
  async (snippet) => {
    let printed = "";
    using _ = vi.spyOn(console, "log").mockImplementation((...args) => {
      printed += `${format(...args)}\n`;
    });
    await import(fileOf(snippet));
    expect(printed).toBe(snippet.output ?? "");
  },
);

test.each(pages)("no TypeScript block in %s is passed over", (page) => {
  // The gate's guide has its files run by `npm run check-install`.
  const fences = readPage(page).match(/^[ >]*```(ts|typescript)\b(?! file$)/gm) ?? [];
  expect(snippetsOf(page)).toHaveLength(fences.length);
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  const links = Array.from(readPage(page).matchAll(/\]\((?!http)([^)#]+)[^)]*\)/g), ([, link]) => link);
  expect(links.filter((link) => !existsSync(new URL(link, new URL(page, root))))).toEqual([]);
});
