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
  for (const spans of [source.halve(source.whole), ...sizes.map((size) => source.divide(0, size, "limit"))]) {
    const pieces = spans.map((span) => source.slice(span));
    expect(pieces.join("")).toBe(text);
    for (const piece of pieces) expect(piece).toMatch(/^ *item/);
  }
});

test("rows that are all indented under a heading are divided evenly", () => {
  const source = new Source(`Goods\n${rowsOf((index) => `  item ${index}\n`).join("")}Total`);
  const count = (span) => source.slice(span).split("item").length - 1;
  expect(source.halve(source.whole).map(count)).toEqual([4, 5]);
  expect(source.divide(0, 33, "limit").map(count)).toEqual([3, 3, 3]);
});

test("sections of many rows cost no more pieces for being indented", () => {
  const piecesOf = (mark) =>
    new Source(`Goods\n${rowsOf((index) => `${mark}item ${index}\n`).join("")}`.repeat(20)).divide(
      0,
      70,
      "estimate",
    );
  expect(piecesOf("  ")).toEqual(piecesOf("- "));
});

test.each([
  ["indented lines", "bolts\n  qty 12\n", "nuts\n  steel, M8, in a box of a hundred\n  qty 4\n"],
  ["a blank line after it", "bolts\nqty 12\n\n", "nuts\nsteel, M8, in a box of a hundred\nqty 4\n\n"],
])("a long row with %s stays whole past an estimate, but not past a limit", (_, short, long) => {
  const rows = [long, short, long, short, long];
  const source = new Source(rows.join(""));
  const pieces = (sizeIs) => source.divide(0, 36, sizeIs).map((span) => source.slice(span));
  expect(pieces("estimate")).toEqual(rows);
  expect(pieces("limit").filter((piece) => piece.length > 36)).toEqual([]);
});

test("rows of uneven length are halved between them, and a lone row between its lines", () => {
  const rows = ["bolts\n  qty 12\n", "nuts\n  stainless steel, M8, box of a hundred\n  qty 4\n  bin 7\n"];
  const source = new Source(rows.join(""));
  const halves = source.halve(source.whole);
  expect(halves.map((span) => source.slice(span))).toEqual(rows);
  expect(source.halve(halves[0]).map((span) => source.slice(span))).toEqual(["bolts\n", "  qty 12\n"]);
});
