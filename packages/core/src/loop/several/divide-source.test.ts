import { expect, test } from "vitest";
import { Source } from "./divide-source.js";

const rowsOf = (write: (index: number) => string) => Array.from({ length: 9 }, (_, index) => write(index));

test.each([
  ["two lines", (index) => `item ${"x".repeat(index)}\n  qty ${index}\n`],
  ["three lines, with tabs and CRLF", (index) => `item ${index}\r\n\tqty 1\r\n\tbin 4\r\n`],
  ["two lines, in a text that is indented itself", (index) => `    item ${index}\n      qty 1\n`],
])("a row of %s is not divided before an indented line", (_, write) => {
  const text = rowsOf(write).join("");
  const source = new Source(text);
  const sizes = Array.from({ length: 60 }, (_, more) => 30 + more);
  for (const spans of [source.halve(source.whole), ...sizes.map((size) => source.divide(0, size))]) {
    const pieces = spans.map((span) => source.slice(span));
    expect(pieces.join("")).toBe(text);
    for (const piece of pieces) expect(piece).toMatch(/^ *item/);
  }
});

test("rows that are all indented under a heading are divided evenly", () => {
  const source = new Source(`Goods\n${rowsOf((index) => `  item ${index}\n`).join("")}Total`);
  const count = (span) => source.slice(span).split("item").length - 1;
  expect(source.halve(source.whole).map(count)).toEqual([4, 5]);
  expect(source.divide(0, 33).map(count)).toEqual([3, 3, 3]);
});
