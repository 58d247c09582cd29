import fc from "fast-check";
import { foundIn } from "guarded-node/core";
import { expect, test } from "vitest";

// FUZZ=100 runs a hundred times as many cases, from a new seed.
const runs = { numRuns: 500 * Number(process.env.FUZZ ?? 1), ...(process.env.FUZZ ? {} : { seed: 1 }) };

const rule = foundIn("[]", (text: string) => text);
const absent = async (values, source) => (await rule(values, source, {})).map(({ path }) => values[path[0]]);

const word = fc.oneof(
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 }),
  fc.string({ unit: fc.constantFrom(...Array.from("0012,.'-%$(eaßİς東")), minLength: 1, maxLength: 7 }),
  fc.nat(999).map(String),
);

test("whole words that are copied from the source are found", () =>
  fc.assert(
    fc.asyncProperty(fc.array(word), fc.array(word, { minLength: 1 }), fc.array(word), async (a, b, c) => {
      expect(await absent([b.join(" ")], [...a, ...b, ...c].join(" "))).toEqual([]);
    }),
    runs,
  ));

test("many values at once get the answers of a plain search, in any case and spacing", () => {
  const words = (maxLength) => fc.array(fc.constantFrom("a", "b", "ab", "ß"), { minLength: 1, maxLength });
  return fc.assert(
    fc.asyncProperty(words(40), fc.array(words(5)), async (source, phrases) => {
      const values = phrases.map((phrase) => phrase.join(" "));
      const expected = values.filter((value) => !` ${source.join(" ")} `.includes(` ${value} `));
      expect(await absent(values, source.join("\n\t").toUpperCase())).toEqual(expected);
    }),
    runs,
  );
});

test("a number is found as any locale writes it, and its neighbours are not", () => {
  const locale = fc.constantFrom("en-US", "de-DE", "de-CH", "fr-FR", "en-IN", "sv-SE", "ar-EG", "bn-BD");
  return fc.assert(
    fc.asyncProperty(fc.integer().filter(Boolean), locale, async (cents, name) => {
      const source = `Total ${(cents / 100).toLocaleString(name, { minimumFractionDigits: 2 })} due.`;
      const others = [(cents + 1) / 100, -cents / 100, cents];
      expect(await absent([cents / 100, String(cents / 100), ...others], source)).toEqual(others);
    }),
    runs,
  );
});
