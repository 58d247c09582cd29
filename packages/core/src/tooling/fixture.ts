import { z } from "zod";
import { FINISHES } from "../types/reading.js";
import { ALIGN_CODES, TEXT_REPAIR_CODES } from "../types/repair.js";
import { FAILURES } from "../types/verdict.js";
import { nearMiss } from "../validate/near-miss.js";
import { showValue } from "../validate/show-value.js";
import { BrokenInput } from "./broken-input.js";
import { parseLine } from "./parse-line.js";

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
