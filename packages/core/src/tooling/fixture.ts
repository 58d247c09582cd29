import { z } from "zod";
import { condenseIssues } from "../feedback/condense-issues.js";
import { describeIssue } from "../feedback/render-feedback.js";
import { sameValue } from "../json/same-value.js";
import { canonicalJson, toJson } from "../json/text.js";
import { FINISHES } from "../types/reader-settings.js";
import { ALIGN_CODES, TEXT_REPAIR_CODES } from "../types/repair-codes.js";
import { FAILURES, type Verdict } from "../types/verdict.js";
import { nearMiss } from "../validate/near-miss.js";
import { showValue } from "../validate/phrases.js";
import { BrokenInput, parseLine } from "./parse-line.js";

const RepairCodes = z.array(z.enum([...TEXT_REPAIR_CODES, ...ALIGN_CODES]));

export const ToleranceSchema = z.union([z.enum(["strict", "fenced", "repair"]), RepairCodes]);

// Strict, because a misspelt "value" would leave the value unchecked.
const Expectation = z.discriminatedUnion("ok", [
  z.strictObject({ ok: z.literal(true), value: z.unknown().optional(), repairs: RepairCodes.optional() }),
  z.strictObject({ ok: z.literal(false), failure: z.enum(FAILURES).optional() }),
]);

/** One line of a fixture file. A stored format. */
export const FixtureSchema = z
  .looseObject({
    id: z.union([z.string(), z.number()]).optional(),
    raw: z.string().describe("The reply, exactly as the model wrote it"),
    should_parse: z.boolean().optional().describe("Short for expect: { ok }"),
    expect: Expectation.optional(),
    contract: z.string().optional().describe("A name from the config"),
    schema: z
      .union([z.looseObject({}), z.boolean()])
      .optional()
      .describe("A JSON Schema, in place of a contract"),
    tolerance: ToleranceSchema.optional(),
    context: z.unknown().optional().describe("What the contract's rules get"),
    finish: z.enum(FINISHES).optional(),
    listPart: z
      .strictObject({ at: z.string().optional(), holds: z.enum(["items", "fields"]) })
      .optional()
      .describe("The reply is about a piece of a long list, or about the fields beside that list"),
  })
  .meta({
    title: "guarded-node fixture",
    anyOf: [{ required: ["expect"] }, { required: ["should_parse"] }],
    not: { required: ["contract", "schema"] },
  });

export type Expectation = z.infer<typeof Expectation>;
export type Fixture = z.infer<typeof FixtureSchema> & { readonly expect: Expectation };

export function parseFixture(line: string): Fixture {
  const fixture = parseLine(line, FixtureSchema);
  const { should_parse, expect = should_parse === undefined ? undefined : { ok: should_parse } } = fixture;
  if (!expect) throw new BrokenInput('the case needs "expect" or "should_parse"');
  if (should_parse === !expect.ok) throw new BrokenInput('"should_parse" and "expect" disagree');
  if (fixture.contract !== undefined && fixture.schema !== undefined) {
    throw new BrokenInput('the case has both "contract" and "schema"; give one');
  }
  return Object.assign(fixture, { expect });
}

const KEYS = Object.keys(FixtureSchema.shape);

/** Other keys are ignored, which is worth saying of those that look meant for the gate. */
export function slipsIn(fixture: Fixture): string[] {
  return Object.keys(fixture).flatMap((key) => {
    if (KEYS.includes(key)) return [];
    if (key === "value" || key === "failure") return `"${key}" is ignored here; it belongs in "expect"`;
    const meant = nearMiss(
      key,
      KEYS.filter((known) => !(known in fixture)),
    );
    return meant ? `${showValue(key)} is ignored; did you mean "${meant}"?` : [];
  });
}

/** How a verdict differs from what a case expects. */
export interface Mismatch {
  readonly message: string;
  /** Lines that are safe to print. */
  readonly details?: readonly string[];
  /** Both as JSON values, for a diff. */
  readonly expected?: unknown;
  readonly actual?: unknown;
}

export function compare(expect: Expectation, verdict: Verdict<unknown>): Mismatch | undefined {
  if (!verdict.ok) {
    if (!expect.ok && (expect.failure ?? verdict.failure) === verdict.failure) return undefined;
    const must = expect.ok ? "pass" : `be refused as ${expect.failure}`;
    const details = condenseIssues(verdict.issues).flatMap((issue) => describeIssue(issue));
    return { message: `must ${must}, and was refused as ${verdict.failure}`, details };
  }
  if (!expect.ok) return { message: "must be refused, and passed", actual: asJson(verdict.value) };
  if (expect.value !== undefined && !isSameJson(expect.value, verdict.value)) {
    return { message: "the value has changed", expected: expect.value, actual: asJson(verdict.value) };
  }
  if (!expect.repairs) return undefined;
  const [expected, actual] = [expect.repairs, verdict.repairs.map(({ code }) => code)].map((codes) =>
    [...new Set(codes)].sort(),
  );
  return String(expected) === String(actual)
    ? undefined
    : { message: "the repairs have changed", expected, actual };
}

/** A value as a fixture can hold it: a date or a bigint is a string. */
export function asJson(value: unknown): unknown {
  return JSON.parse(toJson(value) || "null");
}

function isSameJson(expected: unknown, actual: unknown): boolean {
  // The first settles nearly every case, at a fraction of the cost.
  return sameValue(expected, actual) || canonicalJson(expected) === canonicalJson(asJson(actual));
}
