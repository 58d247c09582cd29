import { readFileSync } from "node:fs";
import { defineContract, parseJson, type RepairCode } from "guarded-node/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { ALIGN_CODES, TEXT_REPAIR_CODES } from "../../packages/core/src/types/repair-codes.js";
import { FAILURES } from "../../packages/core/src/types/verdict.js";

const CODES: readonly RepairCode[] = [...TEXT_REPAIR_CODES, ...ALIGN_CODES];
const SCHEMAS: Record<string, z.ZodType> = {
  "{ n: number }": z.object({ n: z.number() }),
  "count: { n: number }": z.object({ n: z.number() }),
  "{ n: number }[]": z.array(z.object({ n: z.number() })),
  "{ n?: number }": z.object({ n: z.number().optional() }),
  "{ at: { n: number } }": z.object({ at: z.object({ n: z.number() }) }),
  "{ n: null }": z.object({ n: z.null() }),
  "{ lit: boolean }": z.object({ lit: z.boolean() }),
  "{ s: string }": z.object({ s: z.string() }),
  Note: z.object({ s: z.string(), by: z.string() }),
  "{ id: bigint }": z.object({ id: z.bigint() }),
  "{ at: Date }": z.object({ at: z.date() }),
  "{ tide: Tide }": z.object({ tide: z.enum(["low", "high"]) }),
};

const rows = readFileSync(new URL("../../docs/reference/repairs.md", import.meta.url), "utf8")
  .split("\n")
  .map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim().replace(/^(`+) ?(.*?) ?\1$/, "$2")),
  )
  .filter((cells) => cells.length === 4 && !/^(Code|Failure|-+)$/.test(cells[0]))
  .map(([name, reply, schema, result]) => ({
    name,
    reply: reply.replaceAll("⏎", "\n").replaceAll("⍽", "\u00a0"),
    schema,
    result,
  }));
const refusals = rows.filter(({ name }) => FAILURES.some((failure) => failure === name));
const repairs = rows.filter((row) => !refusals.includes(row));

const read = ({ reply, schema }: (typeof rows)[number], tolerance?: RepairCode[]) =>
  schema
    ? defineContract({ name: /^\w+/.exec(schema)?.[0], schema: SCHEMAS[schema], tolerance }).check(reply)
    : parseJson(reply, { tolerance });

function show(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Date) return `Date(${value.toISOString()})`;
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, member]) => `"${key}": ${show(member)}`)
    .join(", ")}}`;
}

it("documents every repair code", () => {
  expect(repairs.map(({ name }) => name)).toEqual(CODES);
});

it.each(repairs)("makes the repair $name as documented, and only where it is tolerated", async (row) => {
  const verdict = await read(row);
  expect(verdict.ok && show(verdict.value)).toBe(row.result);
  const without = await read(
    row,
    CODES.filter((code) => code !== row.name),
  );
  expect(without).toMatchObject({ issues: [{ code: "repair-not-allowed", received: row.name }] });
});

it("documents refusals", () => {
  expect(refusals.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["truncated", "ambiguous", "syntax", "no-json", "schema"]),
  );
});

it.each(refusals)("refuses $reply as $name", async (row) => {
  expect(await read(row)).toMatchObject({ failure: row.name });
});
