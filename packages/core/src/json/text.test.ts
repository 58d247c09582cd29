import { describe, expect, test } from "vitest";
import { toJson } from "./text.js";

const nested = (depth: number, leaf: unknown): unknown => (depth === 0 ? leaf : [nested(depth - 1, leaf)]);

describe("toJson", () => {
  test.each<[unknown, string]>([
    [{ a: [1, "two", null, true], b: undefined }, '{"a":[1,"two",null,true]}'],
    [1n, '"1"'],
    [Number.NaN, '"NaN"'],
    [-Infinity, '"-Infinity"'],
    [new Set([1n]), '["1"]'],
    [new Map([["a", 1]]), '[["a",1]]'],
    [new Date(0), '"1970-01-01T00:00:00.000Z"'],
    [Object.assign(Object.create(null), { a: 1n }), '{"a":"1"}'],
    [{ toJSON: () => 1n }, '"1"'],
    [Object.assign([], { toJSON: () => 1n }), '"1"'],
    [Object.assign(() => {}, { toJSON: () => 1n }), '"1"'],
  ])("spells case %# alike alone, among plain values and deep inside them", (value, json) => {
    expect(toJson(value)).toBe(json);
    expect(toJson({ plain: [1], value })).toBe(`{"plain":[1],"value":${json}}`);
    expect(toJson(nested(40, value))).toBe(`${"[".repeat(40)}${json}${"]".repeat(40)}`);
  });

  test("gives nothing for a cycle, and does not follow it to the end of the stack", () => {
    let rounds = 0;
    const cycle = {
      get self(): unknown {
        rounds++;
        return cycle;
      },
    };
    expect(toJson(cycle)).toBe("");
    expect(rounds).toBeLessThan(20);
  });
});
