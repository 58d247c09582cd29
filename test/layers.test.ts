import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";

/** Each folder may import only those before it. Other files beside the folders are entry points, and come last. */
const LAYERS: Readonly<Record<string, readonly string[]>> = {
  "packages/core/src": [
    "types",
    "json",
    "shape",
    "read",
    "validate",
    "align",
    "target",
    "rules",
    "reply",
    "contract",
    "feedback",
    "lost-rows",
    "corrections",
    "loop",
    "tooling",
  ],
  "packages/cli/src": ["io.ts", "files", "project.ts", "reporters", "cases", "html-report", "commands"],
  "packages/langgraph/src": [
    "compat",
    "state",
    "messages",
    "providers",
    "watch",
    "tools",
    "stream",
    "events",
    "node",
    "edges",
    "model",
    "review",
    "action",
    "agent",
    "postgres",
    "recording",
    "testing",
  ],
};

/** After `from`, or in `import "…"` or `import("…")`. Imports of types count too. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*"(\.\.?\/[^"]+)"/g;

type Imports = ReadonlyMap<string, readonly string[]>;

/** Tests are left out, since they may reach a stage through a later one. */
function readImports(source: string): Imports {
  const root = fileURLToPath(new URL(`../${source}`, import.meta.url));
  const files = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .map((file) => file.replaceAll(sep, "/"));
  const importsOf = (file: string): string[] =>
    Array.from(readFileSync(join(root, file), "utf8").matchAll(RELATIVE_IMPORT), ([, path = ""]) =>
      posix.join(posix.dirname(file), path).replace(/\.js$/, ".ts"),
    );
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function folderOf(file: string): string | undefined {
  return file.includes("/") ? file.split("/")[0] : undefined;
}

function findImports(imports: Imports, isWrong: (file: string, imported: string) => boolean): string[] {
  return [...imports].flatMap(([file, all]) =>
    all.filter((imported) => isWrong(file, imported)).map((imported) => `${file} imports ${imported}`),
  );
}

function findCycles(imports: Imports): string[] {
  const cycles: string[] = [];
  const visited = new Set<string>();
  function visit(file: string, trail: readonly string[]): void {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of imports.get(file) ?? []) visit(imported, [...trail, file]);
  }
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

describe.each(Object.entries(LAYERS))("%s", (source, folders) => {
  const imports = readImports(source);

  test("has just the folders in the table", () => {
    const found = new Set([...imports.keys()].flatMap((file) => folderOf(file) ?? []));
    expect([...found].sort()).toEqual(folders.filter((name) => !name.endsWith(".ts")).toSorted());
  });

  test("imports by path only its own files", () => {
    expect(findImports(imports, (_, imported) => !imports.has(imported))).toEqual([]);
  });

  test("has no folder that imports a later one", () => {
    const rank = (file: string): number => {
      const folder = folderOf(file);
      return folder === undefined && !folders.includes(file)
        ? folders.length
        : folders.indexOf(folder ?? file);
    };
    expect(findImports(imports, (file, imported) => rank(imported) > rank(file))).toEqual([]);
  });

  test("has no cycle among its files", () => {
    expect(findCycles(imports)).toEqual([]);
  });
});

// The order alone would let an entry point import it, and so make every application load it.
test("nothing outside the core's tooling imports it", () => {
  const isTooling = (file: string): boolean => folderOf(file) === "tooling";
  const imports = readImports("packages/core/src");
  expect(findImports(imports, (file, imported) => isTooling(imported) && !isTooling(file))).toEqual([]);
});
