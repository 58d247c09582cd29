import { describe, expect, it } from "vitest";
import { z } from "zod";
import { defineContract } from "../../contract/define-contract.js";
import { parseJson } from "../parse-json.js";

describe("a word without quotes", () => {
  it.each(["[「oak」, elm」]", '{"tree": elm』}', '{"tree": «elm»}', '{"tree": ＂elm＂}'])(
    "is refused with a quotation mark left in it: %s",
    (reply) => {
      expect(parseJson(reply)).toMatchObject({ failure: "syntax", issues: [{ code: "unclear-quote" }] });
    },
  );

  it.each(['["oak", "elm", etc.]', '["Eiche", "Ulme", usw.]', '["橡", "榆", 等等]', "[1, 2, [omitted]]"])(
    "is refused where it stands for items: %s",
    (reply) => {
      expect(parseJson(reply)).toMatchObject({ failure: "truncated", issues: [{ code: "ellipsis" }] });
    },
  );

  it.each([
    ["[「oak」, elm]", ["oak", "elm"]],
    ['{"menu": File » Open}', { menu: "File » Open" }],
    ['["elm」", "usw.",]', ["elm」", "usw."]],
    ["[etching, omitted]", ["etching", "omitted"]],
  ])("is otherwise text: %s", (reply, value) => {
    expect(parseJson(reply)).toMatchObject({ ok: true, value });
  });
});

it("keeps a raw line break in a string of escaped JSON", () => {
  expect(parseJson('{\n\\"sea\\": \\"calm\nthen\trough\\"\n}')).toMatchObject({
    value: { sea: "calm\nthen\trough" },
  });
});

describe("an escape that reads two ways", () => {
  const json = String.raw`{"path": "logs\today.txt"}`;
  const path = "logs\today.txt";
  const file = z.object({ path: z.string() });
  const outer = z.object({ file });

  describe.each<[string, z.ZodType, string, unknown, string[]]>([
    ["a lone string", z.string(), String.raw`"logs\today.txt"`, path, []],
    [
      "a tag",
      outer,
      `<function=open><parameter=file>${json}</parameter></function>`,
      { file: { path } },
      ["file", "path"],
    ],
    ["JSON inside a string", outer, JSON.stringify({ file: json }), { file: { path } }, ["file"]],
    ["an envelope inside a string", file, JSON.stringify(`{"result": ${json}}`), { path }, []],
  ])("in %s", (_place, schema, reply, value, at) => {
    it("is refused by name", async () => {
      const verdict = await defineContract({ name: "open", schema }).check(reply);
      expect(verdict).toMatchObject({ ok: false, issues: [{ code: "unclear-escape" }] });
    });

    it("is a warning where the contract allows it", async () => {
      const verdict = await defineContract({ name: "open", schema, allow: ["unclear-escape"] }).check(reply);
      expect(verdict).toMatchObject({ value, warnings: [{ code: "unclear-escape", path: at }] });
    });
  });

  it("can be allowed in escaped JSON", async () => {
    const contract = defineContract({ schema: file, allow: ["unclear-escape"] });
    expect(await contract.check(JSON.stringify(json).slice(1, -1))).toMatchObject({
      value: { path },
      warnings: [{ code: "unclear-escape", path: ["path"] }],
    });
  });
});
