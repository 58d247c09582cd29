// Never run: the type checker fails on an expected error that does not occur.
import { guardedNode } from "guarded-node";
import { guardMiddleware } from "guarded-node/agent";
import { defineContract, guard } from "guarded-node/core";
import { createAgent } from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";

interface SomePackagesSchema {
  type?: "object" | "string";
  required?: string[];
}
declare const typed: SomePackagesSchema;
const schema = { type: "object", properties: { n: { type: "number" } } };

expectTypeOf(await guard(() => "", { output: schema, input: typed })(undefined)).toBeUnknown();
const counted = defineContract<{ n: number }>({
  schema,
  rules: [({ n }) => (n > 0 ? undefined : "above 0")],
});
expectTypeOf(await guard(() => "", { output: counted })(undefined)).toEqualTypeOf<{ n: number }>();
guardedNode((_: { data: unknown }) => "", { output: { type: "array", minItems: 1 }, into: "data" });
// @ts-expect-error a library's schema keeps its own type
defineContract<{ n: number }>({ schema: z.string() });
// @ts-expect-error no schema
defineContract({ schema: "object" });

const plain = createAgent({
  model: "",
  middleware: [guardMiddleware({ output: schema, tools: { a: schema } })],
});
expectTypeOf((await plain.invoke({ messages: [] })).answer).toBeUnknown();
const prose = createAgent({ model: "", middleware: [guardMiddleware()] });
expectTypeOf((await prose.invoke({ messages: [] })).answer).toEqualTypeOf<string | undefined>();
