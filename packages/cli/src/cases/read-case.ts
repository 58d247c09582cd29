import type { Finish, Verdict } from "#core";
import { compileContract, condenseIssues, DEFAULT_LIMITS, describeIssue, isPlainObject } from "#engine";
import { BrokenInput, type Case, type Gate } from "#tooling";
import { readText, sourceOf } from "../files/read-text.js";
import { inertInCiLog, type Io } from "../io.js";
import type { ConfigOptions } from "../project.js";

export interface ReadingOptions extends ConfigOptions {
  readonly contract?: string;
  readonly schema?: string;
  readonly context?: { readonly json: unknown };
  readonly finish?: Finish;
}

/** A case that has no expectation yet. */
export type NewCase = Case & { readonly id?: string | undefined };

/** How the command line says that a reply is to be read. */
export async function readingOf(
  { contract, schema, context, finish, tolerance }: ReadingOptions,
  io: Io,
): Promise<Omit<Case, "raw">> {
  return {
    contract,
    schema: schema === undefined ? undefined : await readSchema(schema, io),
    tolerance,
    context: context?.json,
    finish,
  };
}

/** One reply, from a file or standard input. A reply past the limit comes back cut, and still past it. */
export async function readCase(
  file: string | undefined,
  options: ReadingOptions,
  gate: Gate,
  io: Io,
): Promise<Case & { isCut: boolean }> {
  const reading = await readingOf(options, io);
  const contract = gate.contractFor(reading);
  const { maxLength } = contract ? compileContract(contract, "contract").settings.limits : DEFAULT_LIMITS;
  const raw = await readText(sourceOf(file, io), maxLength);
  return { raw, ...reading, isCut: raw.length > maxLength };
}

/** What there is to say of a verdict besides its value, as lines that are safe to print. */
export function remarksOn(verdict: Verdict<unknown>): string[] {
  const codes = [...new Set(verdict.repairs.map(({ code }) => code))];
  const issues = condenseIssues(verdict.ok ? verdict.warnings : verdict.issues).flatMap((issue) =>
    describeIssue(issue),
  );
  const heading = verdict.ok ? "warnings:" : `refused as ${verdict.failure}:`;
  return [
    ...(codes.length > 0 ? [`repaired: ${codes.join(", ")}`] : []),
    ...(issues.length > 0 ? [heading, ...issues.map((line) => `  ${line}`)] : []),
  ].map(inertInCiLog);
}

async function readSchema(file: string, io: Io): Promise<Case["schema"]> {
  const text = await readText(sourceOf(file, io), DEFAULT_LIMITS.maxLength);
  try {
    const schema: unknown = JSON.parse(text);
    if (typeof schema === "boolean" || isPlainObject(schema)) return schema;
  } catch (error) {
    throw new BrokenInput(`${file}: not JSON: ${(error as Error).message}`);
  }
  throw new BrokenInput(`${file}: a JSON Schema is an object`);
}
