import { Annotation, ReducedValue } from "@langchain/langgraph";
import { z } from "zod";
import { mergeGuards } from "./merge-guards.js";
import type { Guards } from "./visit.js";

const noVisits = (): Guards => ({});
const jsonSchemaExtra = { description: "The latest visit of each guarded node, with its attempts" };
// Not checked field by field: LangGraph would walk every stored attempt on each write.
const guardsSchema = z.any().optional() as z.ZodType<Guards, Guards>;

/**
 * Declares `guards`, where each guarded node keeps its attempts, in a `StateSchema`.
 *
 * @example
 * const State = new StateSchema({ ticket: z.string(), guards: GuardsValue });
 */
export const GuardsValue: ReducedValue<Guards, Guards> = new ReducedValue(guardsSchema.default(noVisits), {
  inputSchema: guardsSchema,
  reducer: mergeGuards,
  jsonSchemaExtra,
});

/**
 * Declares `guards`, where each guarded node keeps its attempts, in an `Annotation.Root`.
 *
 * @example
 * const State = Annotation.Root({ ticket: Annotation<string>, ...GuardsAnnotation.spec });
 */
export const GuardsAnnotation = Annotation.Root({
  guards: Annotation<Guards>({ reducer: mergeGuards, default: noVisits }),
});

/**
 * Declares `guards`, where each guarded node keeps its attempts, in zod state. Put nothing after
 * `withLangGraph(...)`: `.optional()` there drops the reducer.
 *
 * @example
 * const State = z.object({ ticket: z.string(), guards: withLangGraph(z.custom<Guards>(), GuardsZodMeta) });
 */
export const GuardsZodMeta = { reducer: { fn: mergeGuards }, default: noVisits, jsonSchemaExtra };

export function missingChannel(node: string): Error {
  return new Error(
    [
      `"${node}" keeps its attempts in a "guards" channel with a reducer, and the graph's state has none. Add one:`,
      "  StateSchema:      guards: GuardsValue",
      "  Annotation.Root:  ...GuardsAnnotation.spec",
      "  zod:              guards: withLangGraph(z.custom<Guards>(), GuardsZodMeta), with no .optional() after it",
    ].join("\n"),
  );
}
