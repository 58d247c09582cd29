import type { z } from "zod";
import { describeIssue } from "../feedback/render-feedback.js";
import { createTarget } from "../target/create-target.js";
import type { SchemaResult } from "../types/target.js";

/** A fault in a fixture, a recording or the config, as opposed to a case that fails. */
export class BrokenInput extends Error {}

/** Strictly: these files are the user's own, and nothing in them is repaired. */
export function parseLine<T>(line: string, schema: z.ZodType<T>): T {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch (error) {
    throw new BrokenInput(`not a line of JSON: ${(error as Error).message}`);
  }
  return conform(json, schema);
}

function conform<T>(value: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = createTarget(schema).validate(value) as SchemaResult<T> & { ok: false };
  throw new BrokenInput(
    issues
      .slice(0, 3)
      .map((issue) => describeIssue(issue)[0])
      .join("; "),
  );
}
