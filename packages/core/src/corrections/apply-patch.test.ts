import { expect, test } from "vitest";
import { applyPatch } from "./apply-patch.js";

const BASE = '{"list": [1, 2], "a/b": {"~": 0}}';
const apply = (...operations) =>
  applyPatch(BASE, operations, { missing: new Set(["/owed"]), maxCopied: 1000, maxDepth: 256 });
const base = JSON.parse(BASE);

test.each([
  [{ op: "replace", path: "/a~1b/~0", value: null }, { "a/b": { "~": null } }],
  [{ op: "add", path: "/list/1", value: 9 }, { list: [1, 9, 2] }],
  [{ op: "add", path: "/list/2", value: 9 }, { list: [1, 2, 9] }],
  [{ op: "add", path: "/list/-", value: 9 }, { list: [1, 2, 9] }],
  [{ op: "add", path: "/list", value: 9 }, { list: 9 }],
  [{ op: "remove", path: "/list/0" }, { list: [2] }],
  [{ op: "move", from: "/list/0", path: "/list/1" }, { list: [2, 1] }],
  [{ op: "copy", from: "/list", path: "/twin" }, { twin: [1, 2] }],
  [{ op: "test", path: "/list", value: [1, 2] }, {}],
  [{ op: "replace", path: "/owed", value: 1 }, { owed: 1 }],
])("applies %j", (operation, changed) => {
  expect(apply(operation)).toEqual({ ...base, ...changed });
});

test("the whole value is a place too", () => {
  expect(apply({ op: "replace", path: "", value: [1] })).toEqual([1]);
});

test.each([
  [{ op: "replace", path: "/lsit", value: 1 }, 'there is no "/lsit"'],
  [{ op: "replace", path: "/toString", value: 1 }, "there is no"],
  [{ op: "replace", path: "/list/2", value: 1 }, "there is no"],
  [{ op: "replace", path: "/list/length", value: 0 }, "there is no"],
  [{ op: "remove", path: "/list/01" }, "there is no"],
  [{ op: "remove", path: "/list/-" }, "there is no"],
  [{ op: "remove", path: "" }, "there is no value"],
  [{ op: "add", path: "/list/3", value: 1 }, "nothing can be added"],
  [{ op: "add", path: "/list/0/x", value: 1 }, "nothing can be added"],
  [{ op: "add", path: "/__proto__/polluted", value: 1 }, "there is no"],
  [{ op: "add", path: "/constructor/prototype/polluted", value: 1 }, "there is no"],
  [{ op: "add", path: "/x" }, 'has no "value"'],
  [{ op: "add", path: 3, value: 1 }, "a JSON Pointer"],
  [{ op: "move", from: "/list", path: "/list/0" }, "into itself"],
  [{ op: "test", path: "/list/0", value: 2 }, "fails"],
  [{ op: "merge", path: "/list", value: 2 }, 'received "merge"'],
  ["remove it", "not an operation"],
])("refuses %j", (operation, message) => {
  expect(() => apply(operation)).toThrow(message);
});

test("__proto__ is a key like any other", () => {
  const value = apply({ op: "add", path: "/__proto__", value: { polluted: true } });
  expect([value.polluted, Object.keys(value).at(-1)]).toEqual([undefined, "__proto__"]);
});

test("copies cannot double the value without end", () => {
  const doubling = Array.from({ length: 60 }, (_, index) => ({ op: "copy", from: "", path: `/${index}` }));
  expect(() => apply(...doubling)).toThrow("past the length limit");
});
