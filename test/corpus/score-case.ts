import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { defineContract, parseJson, type Verdict } from "../../packages/core/src/index.js";

/** One line of a corpus. Without a schema, the right value is the one that `JSON.parse` gives. */
export interface Case {
  readonly id: string;
  readonly raw: string;
  readonly schema?: Parameters<typeof z.fromJSONSchema>[0];
  readonly expect: { readonly ok: boolean; readonly value?: unknown };
}

export type Outcome = "recovered" | "refused rightly" | "missed" | "wrong accept";

export interface Scored extends Case {
  readonly outcome: Outcome;
  readonly verdict: Verdict<unknown>;
}

export function readCases(file: string | URL): Case[] {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line) as Case);
}

export async function scoreCase(entry: Case): Promise<Scored> {
  const { raw, schema } = entry;
  const verdict = schema
    ? await defineContract({ name: "reply", schema: z.fromJSONSchema(schema) }).check(raw)
    : parseJson(raw);
  return { ...entry, verdict, outcome: outcomeOf(entry, verdict) };
}

function outcomeOf({ raw, schema, expect }: Case, verdict: Verdict<unknown>): Outcome {
  if (!expect.ok) return verdict.ok ? "wrong accept" : "refused rightly";
  if (verdict.ok) {
    const expected: unknown = "value" in expect ? expect.value : JSON.parse(raw);
    return isDeepStrictEqual(verdict.value, expected) ? "recovered" : "wrong accept";
  }
  // `JSON.parse` keeps the last of a key's values without a word, which is no reading to match.
  const losesData = !schema && !("value" in expect) && verdict.issues[0]?.code === "repeated-key";
  return losesData ? "refused rightly" : "missed";
}
