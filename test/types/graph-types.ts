// Never run: the type checker fails on an expected error that does not occur.
import {
  Annotation,
  type LangGraphRunnableConfig,
  MessagesAnnotation,
  ReducedValue,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { type GuardedRuntime, GuardsAnnotation, GuardsValue, guardedModel, guardedNode } from "guarded-node";
import { defineContract } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const State = Annotation.Root({
  answer: Annotation<string>(),
  notes: Annotation<string[], string>({ reducer: (all, one) => [...all, one], default: () => [] }),
  total: Annotation<number, { amount: number }>({
    reducer: (sum, { amount }) => sum + amount,
    default: () => 0,
  }),
  ...MessagesAnnotation.spec,
  ...GuardsAnnotation.spec,
});
type State = typeof State.State;
const ask = (_: State) => "";
const Amount = z.object({ amount: z.number() });
const model = guardedModel(scriptedModel([]));
const prompt = (state: State) => state.messages;

// A key takes one item of its list. Any other reducer is fed by a function.
new StateGraph(State)
  .addNode("note", guardedNode(ask, { output: z.string(), into: "notes" }))
  .addNode("add", guardedNode(ask, { output: Amount, into: (total) => ({ total }) }))
  .addNode("say", guardedNode(ask, { output: z.string(), into: "messages" }))
  .addNode("reply", model.asNode({ prompt, into: "messages" }))
  .addNode("count", model.withStructuredOutput(z.string()).asNode({ prompt, into: "notes" }));

// @ts-expect-error neither the list nor one of its items
guardedNode(ask, { output: z.number(), into: "notes" });
// @ts-expect-error no message
guardedNode(ask, { output: Amount, into: "messages" });
// @ts-expect-error the key takes a string
model.withStructuredOutput(Amount).asNode({ prompt, into: "answer" });

const Reduced = new StateSchema({
  notes: new ReducedValue(z.array(z.string()), {
    inputSchema: z.string(),
    reducer: (all, one) => [...all, one],
  }),
  guards: GuardsValue,
});
const askReduced = (_: typeof Reduced.State) => "";
new StateGraph(Reduced).addNode("note", guardedNode(askReduced, { output: z.string(), into: "notes" }));
// @ts-expect-error the reducer takes a string
guardedNode(askReduced, { output: Amount, into: "notes" });

// The graph's context, named once, reaches every function of the node.
const Tenant = z.object({ tenant: z.string() });
interface Tenant {
  tenant: string;
}
const forTenant = guardedNode((_: State, runtime: GuardedRuntime<Tenant>) => runtime.context?.tenant, {
  output: (_, runtime) => {
    expectTypeOf(runtime.context).toEqualTypeOf<Tenant | undefined>();
    return Amount;
  },
  context: (_, runtime) => expectTypeOf(runtime.context).toEqualTypeOf<Tenant | undefined>(),
  version: (_, runtime) => {
    expectTypeOf(runtime.context).toEqualTypeOf<Tenant | undefined>();
    return 1;
  },
  into: (value, _, { runtime }) => {
    expectTypeOf(runtime.context).toEqualTypeOf<Tenant | undefined>();
    expectTypeOf(value).toEqualTypeOf<{ amount: number }>();
    return { total: value };
  },
});
const modelForTenant = model.withStructuredOutput(Amount).asNode({
  prompt: (_: State, runtime: LangGraphRunnableConfig<Tenant>) => runtime.context?.tenant ?? "",
  into: (total, _, { runtime }) => {
    expectTypeOf(runtime.context).toEqualTypeOf<Tenant | undefined>();
    return { total };
  },
});
const forAnyone = guardedNode((_: State, runtime) => runtime.configurable?.user.name, {
  output: z.string(),
  into: "answer",
});
new StateGraph(State, Tenant).addNode("a", forTenant).addNode("b", modelForTenant).addNode("c", forAnyone);
// @ts-expect-error the graph has another context
new StateGraph(State, z.object({ tenant: z.number() })).addNode("a", forTenant);
// @ts-expect-error likewise for a model's node
new StateGraph(State, z.object({ tenant: z.number() })).addNode("b", modelForTenant);
// @ts-expect-error the context has no such field
guardedNode((_: State, { context }: GuardedRuntime<Tenant>) => context?.user, {
  output: z.string(),
  into: "answer",
});

// An `output` function gives the value its type.
const chosen = guardedNode(ask, { output: async () => z.enum(["yes", "no"]), into: "answer" });
expectTypeOf<Awaited<ReturnType<typeof chosen>>["answer"]>().toEqualTypeOf<"yes" | "no" | undefined>();
guardedNode(ask, {
  output: (state) => defineContract({ schema: z.enum(["yes", "no"]).describe(state.answer) }),
  into: (answer) => {
    expectTypeOf(answer).toEqualTypeOf<"yes" | "no">();
    return { answer };
  },
});
