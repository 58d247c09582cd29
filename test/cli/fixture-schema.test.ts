import { readFileSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { z } from "zod";
import { FixtureSchema } from "../../packages/core/src/tooling/fixture.js";

const file = new URL("../../packages/cli/fixture.schema.json", import.meta.url);

it("publishes the schema that the command reads by (WRITE_SCHEMA=1 writes it)", () => {
  const schema = z.toJSONSchema(FixtureSchema, { reused: "ref" });
  if (process.env.WRITE_SCHEMA) writeFileSync(file, JSON.stringify(schema, undefined, 2));
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(schema);
});
