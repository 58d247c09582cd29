import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { defineContract, parseJson, type Verdict } from "../../packages/core/src/index.js";

/** One line of a corpus. Without a schema, the right value is the one that `JSON.parse` gives. */
export interface Case {
  readonly id: string;
  readonly raw: string;
  readonly schema?: Parameters<typeof z.fromJSONSchema>[0];
  /** The contract's name. */
  readonly name?: string;
  readonly expect: Expected;
}

interface Expected {
  readonly ok: boolean;
  readonly value?: unknown;
  /** In place of `value`: exact fields, and texts that the other fields must and must not contain. */
  readonly has?: Readonly<Record<string, unknown>>;
  readonly holds?: readonly string[];
  readonly lacks?: readonly string[];
  /** The name that a refusal must have. */
  readonly failure?: string;
  /** A value that will do in place of a refusal. */
  readonly or?: unknown;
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
  const { raw, schema, name = "reply" } = entry;
  const verdict = schema
    ? await defineContract({ name, schema: z.fromJSONSchema(schema) }).check(raw)
    : parseJson(raw);
  return { ...entry, verdict, outcome: outcomeOf(entry, verdict) };
}

function outcomeOf({ raw, schema, expect }: Case, verdict: Verdict<unknown>): Outcome {
  if (verdict.ok) return isRight(verdict.value, expect, raw) ? "recovered" : "wrong accept";
  if (!expect.ok)
    return (expect.failure ?? verdict.failure) === verdict.failure ? "refused rightly" : "missed";
  // `JSON.parse` keeps the last of a key's values without a word, which is no reading to match.
  const losesData = !schema && !("value" in expect) && verdict.issues[0]?.code === "repeated-key";
  return losesData ? "refused rightly" : "missed";
}

function isRight(value: unknown, expect: Expected, raw: string): boolean {
  if (!expect.ok) return "or" in expect && isDeepStrictEqual(value, expect.or);
  const { has, holds = [], lacks = [] } = expect;
  if (!has) return isDeepStrictEqual(value, "value" in expect ? expect.value : JSON.parse(raw));
  const fields = Object(value) as Record<string, unknown>;
  const others = Object.entries(fields).flatMap(([key, field]) => (key in has ? [] : String(field)));
  const occurs = (text: string): boolean => others.some((field) => field.includes(text));
  return (
    Object.entries(has).every(([key, field]) => isDeepStrictEqual(fields[key], field)) &&
    holds.every(occurs) &&
    !lacks.some(occurs)
  );
}
