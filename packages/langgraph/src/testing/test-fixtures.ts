import { AssertionError } from "node:assert";
import { readFileSync } from "node:fs";
import { printable } from "#engine";
import { compare, type Fixture, Gate, type GateConfig, parseFixture } from "#tooling";

/**
 * Makes a test of each case in a fixture file. `test` is the runner's own, from vitest, Jest or node:test. A
 * broken line is a test that fails.
 *
 * @example
 * testFixtures(test, "fixtures/replies.jsonl", { contracts: { route: Route } });
 */
export function testFixtures(
  test: (name: string, run: () => Promise<void>) => unknown,
  file: string | URL,
  config: GateConfig = {},
): void {
  const gate = new Gate(config);
  const lines = readText(file).split("\n");
  if (lines.every((line) => line.trim() === "")) throw new Error(`${String(file)} has no cases.`);
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const name = `line ${index + 1}`;
    try {
      const fixture = parseFixture(line);
      test(fixture.id === undefined ? name : `${name}: ${printable(String(fixture.id))}`, () =>
        expectCase(fixture, gate),
      );
    } catch (error) {
      test(name, () => Promise.reject(error));
    }
  }
}

function readText(file: string | URL): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (cause) {
    throw new Error(
      `testFixtures takes one file, in UTF-8, and cannot read ${String(file)}: ${(cause as Error).message}`,
      { cause },
    );
  }
}

async function expectCase(fixture: Fixture, gate: Gate): Promise<void> {
  const mismatch = compare(fixture.expect, await gate.check(fixture));
  if (!mismatch) return;
  const { message, details = [], expected, actual } = mismatch;
  throw new AssertionError({ message: [message, ...details].join("\n  "), expected, actual });
}
