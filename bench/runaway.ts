import { z } from "zod";
import { defineContract } from "../packages/core/dist/index.js";
import { measure } from "./measure.js";

/** How each reply begins, and what the model then repeats without end. */
const RUNAWAYS: Readonly<Record<string, readonly [string, string]>> = {
  citations: ["As shown in ", "[1] [2] "],
  quotes: ['{"note": "', '" '],
  "quoted words": ['{"note": "a ', '"b" '],
  fences: ["", "```json\n"],
  "inline fences": ["", "```js "],
  openers: ["", "["],
  "unpaired braces": ["", "{ so "],
  closers: ['{"note": "a"}', "}"],
  "white space": ['{"note": "a",', " \n"],
  comments: ["{", "// again\n"],
  "reasoning tags": ["", "<think></think>"],
  "repeated values": ["", '{"note": "a"}\n'],
  "broken values": ["", '{"note" "a", "b": }\n'],
  "list items": ['{"tags": [', '"again", '],
  "repeated keys": ["{", '"note": "a", '],
};

/** Ten times the text should cost about ten times the time. */
export async function run(): Promise<void> {
  const contract = defineContract({ schema: z.object({ note: z.string() }) });
  const table: Record<string, Record<string, string | number>> = {};
  for (const [name, [start, loop]] of Object.entries(RUNAWAYS)) {
    const [small, large] = [100_000, 1_000_000].map((length) => start + loop.repeat(length / loop.length));
    const [short = NaN, long = NaN] = await measure([
      () => contract.check(small),
      () => contract.check(large),
    ]);
    const verdict = await contract.check(large);
    table[name] = {
      verdict: verdict.ok ? "accepted" : verdict.failure,
      "100 KB, ms": Number(short.toPrecision(2)),
      "1 MB, ms": Number(long.toPrecision(2)),
      growth: Number((long / short).toFixed(1)),
    };
  }
  console.table(table);
}
