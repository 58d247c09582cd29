import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { z } from "zod";
import { defineContract, guard, reply } from "../packages/core/dist/index.js";
import { measure } from "./measure.js";

const ROWS_IN_A_REPLY = 150;
const Rows = z.object({ rows: z.array(z.object({ id: z.string(), qty: z.number() })) });

const sourceOf = (rows: number): string =>
  Array.from({ length: rows }, (_, index) => `r${100_000 + index} ${(index % 9) + 1}\n`).join("");

function copy(source: string): string {
  const rows = [...source.matchAll(/(r\d+) (\d)/g)].map(([, id, qty]) => ({ id, qty: Number(qty) }));
  return JSON.stringify({ rows });
}

const LIMIT = copy(sourceOf(ROWS_IN_A_REPLY)).length;

/** Reads a source through a model that copies rows up to its limit. `atJoin` runs while every piece is held. */
async function read(
  source: string,
  size: number | undefined,
  atJoin = (): unknown => undefined,
): Promise<{ value: z.infer<typeof Rows>; calls: number; output: number }> {
  const spent = { calls: 0, output: 0 };
  const ask = guard(
    (_: string, { attempt }) => {
      const text = copy(attempt.source);
      spent.calls++;
      spent.output += Math.min(text.length, LIMIT);
      return reply(text.slice(0, LIMIT), { finish: text.length > LIMIT ? "length" : "stop" });
    },
    {
      output: defineContract({ schema: Rows, rules: [() => void atJoin()] }),
      list: { at: "rows", source: (text) => text, size, maxParts: 1000 },
    },
  );
  return { value: await ask(source), ...spent };
}

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

function heapInUse(): number {
  collectGarbage();
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

/** The most of several runs, since optimised code lets go of some of it earlier. */
async function heldAtJoin(source: string, size: number | undefined): Promise<number> {
  const held: number[] = [];
  while (held.length < 7) {
    const before = heapInUse();
    await read(source, size, () => held.push(heapInUse() - before));
  }
  return Math.max(...held);
}

/** Ten times the rows should cost about ten times the time and the memory. */
export async function run(): Promise<void> {
  const sources = [2_000, 20_000].map(sourceOf);
  const plans = { "size is found": undefined, "size is given": sourceOf(ROWS_IN_A_REPLY).length };
  const table: Record<string, Record<string, number>> = {};
  for (const [name, size] of Object.entries(plans)) {
    const times = await measure(sources.map((source) => () => read(source, size)));
    const held: number[] = [];
    for (const [index, source] of sources.entries()) {
      const { value, calls, output } = await read(source, size);
      const uncut = copy(source);
      if (JSON.stringify(value) !== uncut) throw new Error(`The list did not arrive whole: ${name}.`);
      held.push(await heldAtJoin(source, size));
      const growth = (figures: number[]): number =>
        Number(((figures[index] ?? NaN) / (figures[0] ?? NaN)).toFixed(1));
      table[`${name}, ${value.rows.length} rows`] = {
        calls,
        "output, times one uncut reply": Number((output / uncut.length).toFixed(2)),
        ms: Math.round(times[index] ?? NaN),
        "time growth": growth(times),
        "KB held": Math.round((held[index] ?? NaN) / 1024),
        "memory growth": growth(held),
      };
    }
  }
  console.table(table);
}
