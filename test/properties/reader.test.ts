import fc from "fast-check";
import { defineContract, parseJson } from "guarded-node/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { everydayDocument, hostileDocument, jumble } from "./arbitraries.js";
import { carelessDocument, writeCarelessly } from "./careless-quotes.js";
import { deleteEachMark } from "./delete-mark.js";
import { dialect, wrapper, write } from "./dialects.js";

// FUZZ=100 runs a hundred times as many cases, from a new seed.
const scale = Number(process.env.FUZZ ?? 1);
const runs = (count: number) => ({ numRuns: count * scale, ...(process.env.FUZZ ? {} : { seed: 1 }) });
const document = fc.oneof(hostileDocument, everydayDocument);

describe("the reader", { timeout: 60_000 * scale }, () => {
  it("reads any value back exactly, in any dialect and wrapper", () => {
    fc.assert(
      fc.property(document, dialect, wrapper, (value, style, [before, after]) => {
        const text = before + write(value, style) + after;
        const verdict = parseJson(text);
        expect(JSON.stringify(verdict.ok ? verdict.value : verdict.issues), text).toBe(JSON.stringify(value));
      }),
      runs(3000),
    );
  });

  it("reads strings with unescaped quotes and line breaks as they were meant, or refuses them", () => {
    const cases = fc.sample(
      fc.tuple(carelessDocument, fc.constantFrom('"', "'"), fc.constantFrom(0, 2)),
      runs(2000),
    );
    const accepted = cases.flatMap(([value, quote, indent]) => {
      const verdict = parseJson(writeCarelessly(value, quote, indent));
      return verdict.ok ? [{ value, read: verdict.value }] : [];
    });
    for (const { value, read } of accepted) expect(read).toEqual(value);
    expect(accepted.length / cases.length).toBeGreaterThan(0.95);
  });

  it("does not read what follows a closing tag in a string that was cut off", () => {
    expect(parseJson('Sure!\n["\n</think>", "')).toMatchObject({ ok: false, failure: "truncated" });
  });

  it("accepts no proper prefix of a value", () => {
    fc.assert(
      fc.property(document, dialect, wrapper, (value, style, [before]) => {
        const text = write(value, style);
        const prefixes = Array.from({ length: text.length }, (_, length) => before + text.slice(0, length));
        expect(prefixes.filter((prefix) => parseJson(prefix).ok)).toEqual([]);
      }),
      runs(300),
    );
  });

  it.each([
    ["everyday", everydayDocument, 0.00012],
    ["hostile", hostileDocument, 0.00036],
  ])("reads %s JSON with one mark deleted as the original, or refuses it", (_name, values, bound) => {
    const texts = fc
      .tuple(values, fc.constantFrom(0, 2))
      .map(([value, indent]) => JSON.stringify(value, null, indent));
    const deletions = fc.sample(texts, runs(600)).flatMap(deleteEachMark);
    const misread = deletions.filter(({ result }) => result === "other value");
    if (process.env.FUZZ) {
      const recovered = deletions.filter(({ result }) => result === "original").length;
      console.log(
        `Of ${deletions.length}, ${recovered} recovered and ${misread.length} read as another value`,
      );
    }
    expect(misread.length / deletions.length).toBeLessThan(bound);
  });

  it("never throws or touches a prototype", async () => {
    const contract = defineContract({
      schema: z.object({
        a: z.array(z.number()).optional(),
        note: z.record(z.string(), z.unknown()).optional(),
      }),
    });
    const inherited = Object.getOwnPropertyNames(Object.prototype);
    await fc.assert(
      fc.asyncProperty(jumble, fc.constantFrom(undefined, "stop", "length"), async (text, finish) => {
        for (const verdict of [parseJson(text, { finish }), await contract.check(text, { finish })]) {
          expect(verdict.ok || verdict.issues.length > 0).toBe(true);
          expect(
            Object.getPrototypeOf(Object(verdict.ok ? verdict.value : verdict.partial)),
          ).not.toHaveProperty("polluted");
        }
      }),
      runs(3000),
    );
    expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(inherited);
  });

  it("records a repair whenever it departs from a strict parse", () => {
    const written = fc
      .tuple(document, dialect, wrapper)
      .map(([value, style, [before, after]]) => before + write(value, style) + after);
    fc.assert(
      fc.property(fc.oneof(jumble, written), (text) => {
        const verdict = parseJson(text);
        const unrepaired = verdict.ok && verdict.repairs.length === 0;
        expect(parseJson(text, { tolerance: "strict" }).ok).toBe(unrepaired);
        expect(unrepaired && JSON.stringify(verdict.value)).toBe(
          unrepaired && JSON.stringify(JSON.parse(text.replace(/^\ufeff/, ""))),
        );
      }),
      runs(3000),
    );
  });
});
