// Never run: the type checker fails on an expected error that does not occur.
import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { Annotation, END, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { addRetryEdges, GuardsAnnotation, guardedModel } from "guarded-node";
import { defineContract, type GuardError } from "guarded-node/core";
import { createAgent, initChatModel, tool } from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";

const bare = {
  openai: new ChatOpenAI(),
  anthropic: new ChatAnthropic(),
  universal: await initChatModel("openai:gpt-4o"),
};
const openai = guardedModel(bare.openai);
const anthropic = guardedModel(bare.anthropic, { retryWith: [bare.openai, bare.universal] });
const universal = guardedModel(bare.universal, { retryWith: openai });

type Route = { team: "billing" | "sales" };
interface Named {
  team: "billing" | "sales";
}
const Route = z.object({ team: z.enum(["billing", "sales"]) });
const Route3 = z3.object({ team: z3.enum(["billing", "sales"]) });
const jsonSchema = { type: "object", properties: { team: { type: "string" } } };
const contract = defineContract({
  schema: Route,
  rules: [(_, messages: BaseMessage[]) => messages[0]?.text],
});
const tools = [tool(() => "", { name: "route", schema: Route })];
const template = ChatPromptTemplate.fromMessages([["human", "{question}"]]);

{
  const [before, model] = [bare.openai, openai];
  model satisfies BaseChatModel;
  createReactAgent({ llm: model, tools });
  createReactAgent({ llm: model.bindTools(tools), tools });
  const agent = createAgent({ model, tools, responseFormat: Route });
  expectTypeOf((await agent.invoke({ messages: [] })).structuredResponse).toEqualTypeOf<Route>();

  expectTypeOf(await model.invoke("")).toEqualTypeOf(await before.invoke(""));
  expectTypeOf(await model.stream("")).toEqualTypeOf(await before.stream(""));
  expectTypeOf(await model.bindTools(tools).invoke("")).toEqualTypeOf(
    await before.bindTools(tools).invoke(""),
  );
  model.bindTools(tools) satisfies ReturnType<NonNullable<BaseChatModel["bindTools"]>>;

  expectTypeOf(await model.withStructuredOutput(Route).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput(Route3).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput(contract).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput<Named>(Route).invoke("")).toEqualTypeOf<Named>();
  expectTypeOf(await model.withStructuredOutput<Named>(jsonSchema).invoke("")).toEqualTypeOf<Named>();
  expectTypeOf(await model.withStructuredOutput(jsonSchema).invoke("")).toEqualTypeOf(
    await before.withStructuredOutput(jsonSchema).invoke(""),
  );
  expectTypeOf(await model.withStructuredOutput(Route, { includeRaw: true }).invoke("")).toEqualTypeOf<{
    raw: BaseMessage;
    parsed: Route;
  }>();
  expectTypeOf(
    await template.pipe(model.withStructuredOutput(Route)).invoke({ question: "" }),
  ).toEqualTypeOf<Route>();
}

{
  const [before, model] = [bare.anthropic, anthropic];
  model satisfies BaseChatModel;
  createReactAgent({ llm: model, tools });
  createReactAgent({ llm: model.bindTools(tools), tools });
  const agent = createAgent({ model, tools, responseFormat: Route });
  expectTypeOf((await agent.invoke({ messages: [] })).structuredResponse).toEqualTypeOf<Route>();

  expectTypeOf(await model.invoke("")).toEqualTypeOf(await before.invoke(""));
  expectTypeOf(await model.stream("")).toEqualTypeOf(await before.stream(""));
  expectTypeOf(await model.bindTools(tools).invoke("")).toEqualTypeOf(
    await before.bindTools(tools).invoke(""),
  );
  model.bindTools(tools) satisfies ReturnType<NonNullable<BaseChatModel["bindTools"]>>;

  expectTypeOf(await model.withStructuredOutput(Route).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput(Route3).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput(contract).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput<Named>(Route).invoke("")).toEqualTypeOf<Named>();
  expectTypeOf(await model.withStructuredOutput<Named>(jsonSchema).invoke("")).toEqualTypeOf<Named>();
  expectTypeOf(await model.withStructuredOutput(jsonSchema).invoke("")).toEqualTypeOf(
    await before.withStructuredOutput(jsonSchema).invoke(""),
  );
  expectTypeOf(await model.withStructuredOutput(Route, { includeRaw: true }).invoke("")).toEqualTypeOf<{
    raw: BaseMessage;
    parsed: Route;
  }>();
  expectTypeOf(
    await template.pipe(model.withStructuredOutput(Route)).invoke({ question: "" }),
  ).toEqualTypeOf<Route>();
}

{
  const [before, model] = [bare.universal, universal];
  model satisfies BaseChatModel;
  createReactAgent({ llm: model, tools });
  createReactAgent({ llm: model.bindTools(tools), tools });
  const agent = createAgent({ model, tools, responseFormat: Route });
  expectTypeOf((await agent.invoke({ messages: [] })).structuredResponse).toEqualTypeOf<Route>();

  expectTypeOf(await model.invoke("")).toEqualTypeOf(await before.invoke(""));
  expectTypeOf(await model.stream("")).toEqualTypeOf(await before.stream(""));
  expectTypeOf(await model.bindTools(tools).invoke("")).toEqualTypeOf(
    await before.bindTools(tools).invoke(""),
  );
  model.bindTools(tools) satisfies ReturnType<NonNullable<BaseChatModel["bindTools"]>>;

  expectTypeOf(await model.withStructuredOutput(Route).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput(Route3).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput(contract).invoke("")).toEqualTypeOf<Route>();
  expectTypeOf(await model.withStructuredOutput<Named>(Route).invoke("")).toEqualTypeOf<Named>();
  expectTypeOf(await model.withStructuredOutput<Named>(jsonSchema).invoke("")).toEqualTypeOf<Named>();
  expectTypeOf(await model.withStructuredOutput(jsonSchema).invoke("")).toEqualTypeOf(
    await before.withStructuredOutput(jsonSchema).invoke(""),
  );
  expectTypeOf(await model.withStructuredOutput(Route, { includeRaw: true }).invoke("")).toEqualTypeOf<{
    raw: BaseMessage;
    parsed: Route;
  }>();
  expectTypeOf(
    await template.pipe(model.withStructuredOutput(Route)).invoke({ question: "" }),
  ).toEqualTypeOf<Route>();
}

// A variable or a function that was typed by the provider's options keeps them.
await openai.invoke("", { seed: 1, parallel_tool_calls: false });
openai.bindTools(tools, { strict: true, tool_choice: "required" });
openai.withStructuredOutput(Route, { method: "jsonSchema", strict: true, name: "route", maxAttempts: 2 });
await anthropic.invoke("", { tool_choice: "any", headers: { "x-team": "billing" } });
await universal.invoke("", { configurable: { model: "gpt-4o" } });
guardedModel(bare.openai.withConfig({ seed: 1 })) satisfies BaseChatModel;
guardedModel(bare.anthropic.bindTools(tools)) satisfies BaseChatModel;
// @ts-expect-error the option takes a number
await openai.invoke("", { seed: "1" });
// @ts-expect-error the option is another provider's
await anthropic.invoke("", { seed: 1 });
// @ts-expect-error the model has not been awaited
guardedModel(initChatModel("openai:gpt-4o"));
// @ts-expect-error a parser goes outside the guard
guardedModel(bare.openai.withStructuredOutput(Route));

const router = openai.withStructuredOutput(Route);
const result = await router.safe("");
expectTypeOf(result.value).toEqualTypeOf<Route | undefined>();
if (result.status === "ok") expectTypeOf(result.value).toEqualTypeOf<Route>();
else expectTypeOf(result.error).toEqualTypeOf<GuardError>();
const { status, value } = await openai.bindTools(tools).safe("", { seed: 1 });
if (status === "ok") expectTypeOf(value).toEqualTypeOf<AIMessage>();

const State = Annotation.Root({
  route: Annotation<Route>(),
  team: Annotation<Route["team"]>(),
  ...MessagesAnnotation.spec,
  ...GuardsAnnotation.spec,
});
const prompt = (state: typeof State.State) => state.messages;
const builder = new StateGraph(State)
  .addNode("byKey", router.asNode({ prompt, into: "route" }))
  .addNode("byFunction", router.asNode({ prompt, into: ({ team }) => ({ team }) }))
  .addNode("whole", router.asNode({ prompt }))
  .addNode("agent", anthropic.bindTools(tools).asNode({ prompt }))
  .addNode("plain", async (state) => {
    const { update, value } = await router.safe(state.messages);
    return { ...update, team: value?.team };
  });
addRetryEdges(builder, "byKey", { ok: "agent", failed: END });
// @ts-expect-error the state has no such key
router.asNode({ prompt, into: "rout" });
