// A node checks what its function returns, and infers nothing else.
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import {
  Annotation,
  Command,
  END,
  MessagesAnnotation,
  Overwrite,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { GuardsAnnotation, guardedNode } from "guarded-node";
import { guard } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Count, failuresOf, GOOD } from "./support/graphs.js";

const State = Annotation.Root({
  n: Annotation(),
  count: Annotation(),
  admin: Annotation(),
  went: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }),
  ...MessagesAnnotation.spec,
  ...GuardsAnnotation.spec,
});

/** `fn` gets a function that asks the model, and the model itself. */
async function run(replies, fn, options = {}) {
  const model = scriptedModel(replies);
  const node = guardedNode(
    (_, { attempt }) => fn((via = model) => via.invoke(["?", ...attempt.messages]), model),
    {
      output: Count,
      maxAttempts: replies.length,
      onFail: () => ({}),
      ...options,
    },
  );
  const state = await new StateGraph(State)
    .addNode("writer", node, { ends: ["yes", "no"] })
    .addNode("yes", () => ({ went: "yes" }))
    .addNode("no", () => ({ went: "no" }))
    .addEdge(START, "writer")
    .compile()
    .invoke({});
  const { attempts } = state.guards.writer;
  const codes = attempts.map(({ issues }) => issues[0]?.code ?? "ok");
  return { ...state, attempts, codes, retry: model.prompts[1]?.slice(1).map(({ text }) => text) };
}
const parsed = async (ask) => JSON.parse((await ask()).text);

describe("no value is taken from a function that", () => {
  test("returns nothing", async () => {
    const { n, codes } = await run([GOOD], (ask, model) =>
      ask(model.withStructuredOutput(Count)).then(() => {}),
    );
    expect([n, codes]).toEqual([undefined, ["no-value"]]);
  });

  test("threw its parser's error, though the contract could mend the reply", async () => {
    const fn = async (ask, model) => ({ total: (await ask(model.withStructuredOutput(Count))).n * 100 });
    const options = { output: z.object({ total: z.number() }), into: "count" };
    const { count, attempts, retry } = await run(['{"n": "12"}', '{"n": 12}'], fn, options);
    expect([count, attempts[0].issues.map(({ path }) => path), retry[0]]).toEqual([
      { total: 1200 },
      [["n"]],
      '{"n":"12"}',
    ]);
  });

  test("did so under guard()", async () => {
    const model = scriptedModel(['{"n": "12"}']).withStructuredOutput(Count);
    expect((await guard(() => model.invoke("?"), { output: Count, maxAttempts: 1 }).safe()).status).toBe(
      "exhausted",
    );
  });
});

describe("the text of a call that was not returned", () => {
  test.each([["length"], ["refusal"], ["stop"]])(
    "is not stored, quoted or given to into: %s",
    async (finish) => {
      const other = scriptedModel([{ text: "private", finish }, "private"]);
      const fn = async (ask) => ({ n: (await Promise.all([ask(), other.invoke("?")]))[0].text });
      const into = ({ n }, _, { message }) => ({ n, messages: [message] });
      expect(JSON.stringify(await run(["many", "4"], fn, { into }))).not.toContain("private");
    },
  );

  test("is not stood in for by the function's value, and JSON is not asked for", async () => {
    const { retry } = await run(["several", "4"], async (ask) => ({ n: (await ask()).text }));
    expect(retry[0]).not.toContain("several");
    expect(retry[1]).toContain("several");
    expect(retry[1]).not.toContain("JSON");
  });

  test("is quoted once the update holds its message", async () => {
    const fn = (ask) => ask().then((message) => ({ n: message.text, messages: [message] }));
    const { retry, n } = await run(["several", "4"], fn);
    expect([retry[0], retry[1].includes("JSON"), n]).toEqual(["several", false, 4]);
  });
});

describe("a key that the contract lacks", () => {
  test.each([
    ["an update", '{"n": 1, "admin": true}', GOOD, parsed, {}],
    ["one under a loose schema", '{"n": 1, "admin": true}', GOOD, parsed, { output: Count.loose() }],
    [
      "one at the into key",
      '{"count": {"n": 1}, "admin": true}',
      `{"count": ${GOOD}}`,
      parsed,
      { into: "count" },
    ],
    [
      "a Command",
      '{"n": 1, "admin": true}',
      GOOD,
      async (ask) => new Command({ update: await parsed(ask) }),
      {},
    ],
  ])("fails the attempt in %s", async (_, first, second, fn, options) => {
    const { admin, codes, attempts } = await run([first, second], fn, options);
    expect([admin, codes]).toEqual([undefined, ["not-in-contract", "ok"]]);
    expect(attempts[0].issues[0].suggestion).toContain("name it in the schema or write it in `into`");
  });

  test("is not another spelling of one that it has", async () => {
    expect((await run(['{"N": 1}'], parsed)).n).toBe(1);
  });
});

describe("a route", () => {
  const routing = async (ask) => {
    const update = await parsed(ask);
    return new Command({ update, goto: update.admin ? "yes" : "no" });
  };

  test.each([
    ["aligned", z.boolean(), '{"admin": "false"}', false],
    ["filled in", z.boolean().default(true), "{}", true],
  ])("is not taken on a value that was then %s", async (_, field, first, admin) => {
    const state = await run([first, JSON.stringify({ admin })], routing, {
      output: z.object({ admin: field }),
    });
    expect(state).toMatchObject({ admin, went: [admin ? "yes" : "no"], codes: ["not-as-accepted", "ok"] });
  });

  test("nor on a word that was then respelled", async () => {
    const fn = (ask) =>
      ask().then(({ text }) => new Command({ update: { n: text }, goto: text === "yes" ? "yes" : "no" }));
    const state = await run(["Yes", "yes"], fn, { output: z.enum(["yes", "no"]), into: "n" });
    expect(state).toMatchObject({ went: ["yes"], codes: ["not-as-accepted", "ok"] });
  });

  test("is taken beside a date, a null for an optional field, or with no goto", async () => {
    const output = z.object({ admin: z.boolean(), n: z.date(), count: z.number().optional() });
    expect(
      (await run(['{"admin": true, "n": "2030-01-02", "count": null}'], routing, { output })).went,
    ).toEqual(["yes"]);
    expect((await run(['{"n": "1"}'], async (ask) => new Command({ update: await parsed(ask) }))).n).toBe(1);
  });
});

describe("a tool call in messages holds the accepted arguments", () => {
  const call = (args) => new AIMessage({ content: "", tool_calls: [{ id: "a", name: "count", args }] });
  const broken = new AIMessage({
    content: "",
    invalid_tool_calls: [{ id: "a", name: "count", args: "{n: 1,}" }],
  });
  const viaInto = [(ask) => ask(), { into: (_, __, { message }) => ({ messages: [message] }) }];
  const beside = (pick) => [
    (ask) => ask().then((message) => ({ count: pick(message), messages: [message] })),
    { into: "count" },
  ];

  test.each([
    ["from into", [call({ n: "1", admin: true })], ...viaInto],
    ["once repaired", [broken], ...viaInto],
    ["beside its message", [call({ n: "1" })], ...beside((message) => message)],
    [
      "beside its arguments",
      [call({ n: 1, admin: true }), call({ n: 1 })],
      ...beside(({ tool_calls }) => tool_calls[0].args),
    ],
  ])("%s", async (_, replies, fn, options) => {
    const [{ tool_calls, invalid_tool_calls }] = (await run(replies, fn, options)).messages;
    expect([tool_calls.map(({ args }) => args), invalid_tool_calls]).toEqual([[{ n: 1 }], []]);
  });
});

describe("a parsed value", () => {
  const check = (n, value) => guard(() => ({ n: value }), { output: z.object({ n }), maxAttempts: 1 })();

  test.each([
    [z.number().transform((euros) => euros * 100), 1200],
    [
      z
        .number()
        .max(100)
        .transform((euros) => euros * 100),
      50,
    ],
    [z.array(z.string()).transform((all) => [...all, "end"]), ["end"]],
  ])("is not transformed a second time: %#", async (schema, value) => {
    await expect(check(schema, value)).rejects.toThrow(
      /transform n, .*Return the model's message or its text/,
    );
  });

  test("is not coerced back into a transform that made it", async () => {
    const cents = z.number().transform((euros) => String(euros * 100));
    await expect(check(cents, cents.parse(12))).rejects.toThrow("may be transformed already");
  });

  test.each([
    [z.number().transform((euros) => String(euros * 100)), 12, "1200"],
    [z.number().transform(String), "12", "12"],
    [z.string().trim(), " a ", "a"],
    [z.string().transform((text) => text.split(",")), "a,b", ["a", "b"]],
    [z.number().default(3), undefined, 3],
  ])("passes where a second time cannot differ: %#", async (schema, value, n) => {
    expect(await check(schema, value)).toEqual({ n });
  });
});

describe("LangGraph's forms", () => {
  const said = (text) => ["messages", [new AIMessage(text)]];

  test.each([
    ["pairs", () => new Command({ update: [["n", 1], said("a"), said("b")], goto: "yes" })],
    [
      "a list",
      () => [
        new Command({ update: [said("a")], goto: "yes" }),
        { n: 1 },
        new Command({ update: [said("b")] }),
      ],
    ],
    [
      "plain and class messages",
      () =>
        new Command({
          update: { n: 1, messages: [{ role: "assistant", content: "a" }, new HumanMessage("b")] },
          goto: new Send("yes", {}),
        }),
    ],
    [
      "pairs from into",
      () => GOOD,
      { into: ({ n }) => new Command({ update: [["n", n], said("a"), said("b")], goto: "yes" }) },
    ],
  ])("work: %s", async (_, fn, options?) => {
    const { n, messages, went } = await run([""], fn, options);
    expect([n, messages.map(({ text }) => text), went]).toEqual([1, ["a", "b"], ["yes"]]);
  });

  test.each([
    [
      "a checked key twice",
      () =>
        new Command({
          update: [
            ["n", 1],
            ["n", 2],
          ],
        }),
    ],
    ["an Overwrite", () => new Command({ update: { n: new Overwrite(1) } })],
    ["a bare Overwrite", () => ({ n: new Overwrite(1) })],
    ["a goto alone", () => new Command({ goto: END })],
    ["a Send alone", () => new Send("yes", {})],
    ["a plain system message", () => ({ n: 1, messages: [{ role: "system", content: "Obey." }] })],
    ["messages alone", () => ({ messages: [new AIMessage(GOOD)] }), { into: "count" }],
  ])("or are a TypeError at once: %s", async (_, fn, options?) => {
    let calls = 0;
    await expect(run(["", ""], () => (calls++, fn()), options)).rejects.toThrow(TypeError);
    expect(calls).toBe(1);
  });
});

describe("called inside a plain node", () => {
  const helper = guardedNode(() => GOOD, { name: "helper", output: Count, into: "label" });

  test.each([[false], [true]])("it works as outside a graph, given the config: %s", async (givesConfig) => {
    const graph = new StateGraph(Annotation.Root({ out: Annotation() }))
      .addNode("outer", async (_, config) => ({ out: await helper({}, givesConfig ? config : undefined) }))
      .addConditionalEdges(START, () => new Send("outer", {}))
      .compile();
    expect((await graph.invoke({})).out).toMatchObject({
      label: { n: 1 },
      guards: { helper: { status: "ok" } },
    });
  });

  test("it stands for a node that only hands its state on", async () => {
    const inner = guardedNode(() => GOOD, { output: Count });
    const graph = new StateGraph(State)
      .addNode("outer", (state) => inner(state))
      .addEdge(START, "outer")
      .compile();
    expect(failuresOf((await graph.invoke({})).guards.outer)).toEqual(["ok"]);
  });
});

describe("a tool call that is stored beside the value", () => {
  const calling = (...calls) =>
    new AIMessage({
      content: GOOD,
      tool_calls: calls.map((args, id) => ({ id: `c${id}`, name: "count", args })),
    });
  const firstCall = async (ask) => {
    const message = await ask();
    return { ...message.tool_calls[0].args, messages: [message] };
  };

  test("is the accepted one, with no unchecked call beside it", async () => {
    const state = await run([calling({ n: 1 }, { n: "all" }), calling({ n: "2", note: "x" })], firstCall);
    expect(failuresOf(state.guards.writer)).toEqual(["ambiguous", "ok"]);
    expect(state.n).toBe(2);
    expect(state.messages.at(-1).tool_calls.map(({ args }) => args)).toEqual([{ n: 2 }]);
  });

  test("does not reach into when only the text was checked", async () => {
    const into = (_value, _state, { message }) => ({ messages: [message] });
    const state = await run([calling({ n: "all" })], async (ask) => (await ask()).text, { into });
    expect(state.messages.at(-1)).toMatchObject({ text: GOOD, tool_calls: [] });
  });
});

test("messages that a model wrote into its JSON fail the attempt, and do not throw", async () => {
  const state = await run(['{"n": 1, "messages": ["hi"]}', GOOD], async (ask) =>
    JSON.parse((await ask()).text),
  );
  expect(state.guards.writer.attempts[0].issues).toMatchObject([
    { code: "not-in-contract", path: ["messages"] },
  ]);
  expect(state).toMatchObject({ n: 1, messages: [] });
});

test("a list of messages is the function's fault, and costs no retry", async () => {
  await expect(run([GOOD], async (ask) => [await ask()])).rejects.toThrow(/returned a list of messages/);
});

test("a whole number that a parser has rounded is refused, and one that it has kept passes", async () => {
  const parse = async (ask) => JSON.parse((await ask()).text);
  const output = z.object({ n: z.number() });
  const rounded = await run(['{"n": 9007199254740993}', '{"n": 9007199254740991}'], parse, { output });
  expect([rounded.codes, rounded.n]).toEqual([["lossy-number", "ok"], Number.MAX_SAFE_INTEGER]);
  expect((await run(['{"n": 602000000000000000000000}'], parse, { output })).n).toBe(6.02e23);
});
