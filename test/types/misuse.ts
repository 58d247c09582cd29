// Never run: the type checker fails on an expected error that does not occur.
import { Annotation, Command, END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsAnnotation, GuardsValue, guardedNode } from "guarded-node";
import { defineContract, guard } from "guarded-node/core";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const Article = z.object({ title: z.string() });
const State = new StateSchema({ topic: z.string(), article: Article.optional(), guards: GuardsValue });
type State = typeof State.State;
const ask = (_: State) => "";

const writer = guardedNode(ask, { output: Article, into: "article" });
expectTypeOf((await writer({ topic: "", article: undefined, guards: {} })).article).toEqualTypeOf<
  { title: string } | undefined
>();

// @ts-expect-error the state has no such key
guardedNode(ask, { output: Article, into: "artcle" });
// @ts-expect-error likewise when the function takes the attempt
guardedNode((_: State, { attempt }) => attempt.feedback, { output: Article, into: "artcle" });
// @ts-expect-error the key holds another type
guardedNode(ask, { output: Article, into: "topic" });
// @ts-expect-error a string is no update
guardedNode(ask, { output: z.string() });
// @ts-expect-error the value has no such field
guardedNode(ask, { output: Article, into: (article) => ({ topic: article.heading }) });
// @ts-expect-error the update has a key that the state lacks
guardedNode(ask, { output: Article, into: (article) => ({ topic: "", artcle: article }) });
guardedNode((_: State, { attempt }) => attempt.feedback, {
  output: Article,
  into: async (article) => (article.title ? { article } : {}),
});
guardedNode((_: { topic: string }) => "", { output: Article, into: (article) => ({ article }) });
guardedNode(ask, {
  output: Article,
  into: (article) => new Command({ update: { article }, goto: "publish" }),
});
// @ts-expect-error no such failure
guardedNode(ask, { output: Article, into: "article", retryOn: ["shema"] });

const builder = () =>
  new StateGraph(State)
    .addNode("writer", writer)
    .addNode("publish", () => ({}))
    .addEdge(START, "writer");

addRetryEdges(builder(), "writer", { ok: ["publish"], failed: END }).compile({
  interruptBefore: ["writer_retry"],
});
// @ts-expect-error no such node
addRetryEdges(builder(), "writr", { ok: END, failed: END });
// @ts-expect-error no such destination
addRetryEdges(builder(), "writer", { ok: "pubish", failed: END });
// @ts-expect-error failed is required
addRetryEdges(builder(), "writer", { ok: END });
// @ts-expect-error no such route
addRetryEdges(builder(), "writer", { ok: END, failed: END, exhausted: END });
// @ts-expect-error the choice is not in `to`
addRetryEdges(builder(), "writer", { ok: { to: ["publish"], choose: () => END }, failed: END });
// @ts-expect-error no such detour
addRetryEdges(builder(), "writer", { ok: END, failed: END, retryVia: { truncated: "shorten" } });

const Annotated = Annotation.Root({ article: Annotation<{ title: string }>, ...GuardsAnnotation.spec });
const annotated = new StateGraph(Annotated).addNode(
  "writer",
  guardedNode((_: typeof Annotated.State) => "", { output: Article, into: "article" }),
);
addRetryEdges(annotated, "writer", { ok: END, failed: END });

const forOrder = defineContract({
  schema: Article,
  rules: [(_, order: { paid: number }) => String(order.paid)],
});
guardedNode(ask, { output: forOrder, into: "article", context: (state) => ({ paid: state.topic.length }) });
// @ts-expect-error the rules need a context that the state is not
guardedNode(ask, { output: forOrder, into: "article" });
// @ts-expect-error likewise for the input of a plain function
guard((topic: string) => topic, { output: forOrder });
// @ts-expect-error a rule is not a predicate
defineContract({ schema: Article, rules: [(article) => article.title.length > 0] });

expectTypeOf(await guard(() => "", { output: Article })()).toEqualTypeOf<{ title: string }>();
expectTypeOf(await guard(() => "", { output: Article, onFail: () => null })()).toEqualTypeOf<{
  title: string;
} | null>();
