import { expect, test } from "vitest";
import * as z from "zod";
import { createTarget } from "./create-target.js";

test("describes the input, with its constraints", () => {
  const Recipe = z.object({
    title: z.string().min(3).max(80).describe("As on\nthe menu"),
    serves: z.int().positive().default(2),
    course: z.enum(["starter", "main"]).nullable(),
    source: z.url().optional(),
    tested: z.date(),
    "oven °C": z.tuple([z.number(), z.number()]),
    steps: z.array(z.object({ text: z.string(), minutes: z.number().max(90) })).min(1),
    tags: z.array(z.string().regex(/^[a-z]+$/)),
    grams: z.record(z.string(), z.number()),
    cost: z.string().transform(Number),
  });
  expect(createTarget(Recipe).describe()).toMatchInlineSnapshot(`
    "{
      title: string; // As on the menu; at least 3 characters; at most 80 characters
      serves?: integer; // more than 0; default 2
      course: "starter" | "main" | null;
      source?: string; // a URL
      tested: string; // an ISO date, or date and time with a zone
      "oven °C": [number, number];
      steps: Array<{ // at least 1 item
        text: string;
        minutes: number; // at most 90
      }>;
      tags: (string /* matches /^[a-z]+$/ */)[];
      grams: { [key: string]: number };
      cost: string;
    }"
  `);
});

test("names what recurs", () => {
  const Folder = z.object({
    name: z.string(),
    get children() {
      return z.array(z.union([Folder, z.string()]));
    },
  });
  const Nest = z.array(z.lazy(() => Nest));
  expect(createTarget(z.object({ root: Folder, nest: Nest })).describe()).toMatchInlineSnapshot(`
    "{ root: Type1; nest: Type2 }

    type Type1 = { name: string; children: (Type1 | string)[] }

    type Type2 = Type2[]"
  `);
});
