import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { globSync } from "tinyglobby";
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

/** As GitHub names a heading. */
const anchorsOf = (page) =>
  Array.from(
    readPage(page)
      .replace(/^```[^]*?^```/gm, "")
      .matchAll(/^#+ (.+)$/gm),
    ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  Array.from(readPage(page).matchAll(/\]\((?!http)([^)\s]+)\)/g), ([, link]) => {
    const url = new URL(link, new URL(page, root));
    return { link, url, to: url.pathname.slice(root.pathname.length), anchor: url.hash.slice(1) };
  });

test.each([...pages, "CHANGELOG.md"])("the links in %s lead to a file, and to a heading in it", (page) => {
  const isBroken = ({ url, to, anchor }) => !existsSync(url) || (anchor && !anchorsOf(to).includes(anchor));
  expect(
    linksOf(page)
      .filter(isBroken)
      .map(({ link }) => link),
  ).toEqual([]);
});

test("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ to }) => to);
  expect(pages.filter((page) => page !== "README.md" && !linked.includes(page))).toEqual([]);
});

test("each message on the troubleshooting page is one that the library gives", () => {
  const source = globSync("packages/*/src/**/*.ts", { cwd: fileURLToPath(root), ignore: "**/*.test.ts" })
    .map(readPage)
    .join("\n");
  const messages = Array.from(readPage("docs/troubleshooting.md").matchAll(/^\| `([^`]+)`/gm), ([, text]) =>
    text.replace(/ \d.*/, ""),
  );
  expect(messages.length).toBeGreaterThan(10);
  expect(messages.filter((message) => !source.includes(message))).toEqual([]);
});
