import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPage } from "../test/support/snippets.js";

/** Takes the files and commands from docs/guides/ci-gate.md, so that the guide cannot drift from the product. */
export function followGateGuide(project: string): void {
  const guide = readPage("docs/guides/ci-gate.md").split(/^## /m)[1] as string;
  const exitCodes: (number | null)[] = [];
  for (const [, language, text = ""] of guide.matchAll(/^```(\w+).*\n([^]*?)^```/gm)) {
    const file = join(project, /^\/\/ (\S+)/.exec(text)?.[1] ?? "");
    if (language === "ts") writeFileSync(file, text);
    if (language === "diff") {
      const [before = "", after = ""] = [/^-(.*)/m, /^\+(.*)/m].map((line) => line.exec(text)?.[1]);
      writeFileSync(file, readFileSync(file, "utf8").replace(before, after));
    }
    if (language !== "console") continue;
    for (const [, command = "", expected] of text.matchAll(
      /^\$ (.*)\n((?:[^$].*\n|\n)*?)(?=^\$|(?![^]))/gm,
    )) {
      const { stdout, stderr, status } = spawnSync(command, { cwd: project, shell: true, encoding: "utf8" });
      assert.equal(stdout.replace(/-[\da-f]{8}-/g, "-3f9c21d0-"), expected, `${command}\n${stdout}${stderr}`);
      if (command.endsWith(" check")) exitCodes.push(status);
      else assert.equal(status, 0, `${command}\n${stderr}`);
    }
  }
  assert.deepEqual(exitCodes, [1, 0], "The gate is red, and then green.");
}
