import { Command, END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { type } from "arktype";
import { addOutcomeEdges, addRetryEdges, GuardsValue, guardedNode, reviewNode, sendBack } from "guarded-node";
import {
  clarify,
  defineContract,
  guard,
  knownReferences,
  noCycles,
  relativePaths,
  uniqueIds,
} from "guarded-node/core";
import { recordTo } from "guarded-node/recording";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { project } from "./cli/project.js";
import { aloneGraph, collect, thread, writerOf } from "./support/graphs.js";

const State = new StateSchema({ topic: z.string().default("locks"), login: z.any(), guards: GuardsValue });
const Login = z.object({ pin: z.string(), port: z.number() });
// It knows the secret only by its key and the model's spacing.
const redact = (text) => text.replace(/(?<="pin": ")[^"]+/g, "~pin~").replace(/\w+@corp\.test/g, "<address>");
const RIGHT = '{"pin": "opensesame", "port": 22}';
const WRONG = '{"pin": "opensesame", "port": "any"}';
const COPIED = '{"pin": "~pin~", "port": 22}';

function session(replies, options = {}, critic?) {
  const { node, model } = writerOf(replies, { output: Login, into: "login", redact, ...options });
  const builder = new StateGraph(State)
    .addNode("writer", node)
    .addNode("critic", critic ?? (() => ({})))
    .addNode("review", reviewNode({ after: "writer" }))
    .addEdge(START, "writer");
  addRetryEdges(builder, "writer", { ok: "critic", failed: "review" });
  addOutcomeEdges(builder, "critic", { ok: "review", sendBack: "writer" });
  addOutcomeEdges(builder, "review", { ok: END, failed: END });
  const graph = builder.compile({ checkpointer: new MemorySaver() });
  const rejections = [];
  let request;
  async function run(input = {}) {
    for await (const [, chunk] of await graph.stream(input, {
      ...thread(),
      streamMode: ["custom", "updates"],
    })) {
      if (chunk.type === "guard:rejected") rejections.push(chunk);
      if (chunk.__interrupt__) request = chunk.__interrupt__[0].value;
    }
    return request;
  }
  return {
    run,
    model,
    decide: (decision) => run(new Command({ resume: { ...decision, visit: request.visit } })),
    state: async () => (await graph.getState(thread())).values,
    kept: async () => {
      const history = await collect(graph.getStateHistory(thread()));
      return JSON.stringify([
        history.map(({ values }) => values.guards),
        rejections,
        { ...request, value: "" },
      ]);
    },
  };
}

const withRule = (rule) => defineContract({ schema: Login, rules: [rule] });
const objectsOnce = (objection) => {
  let calls = 0;
  return ({ login }) => (calls++ === 0 ? sendBack("writer", objection(login)) : {});
};

describe("a secret that redact hides in the reply", () => {
  test.each([
    ["in a draft", WRONG, {}],
    ["in a draft to patch", WRONG, { correction: "patch" }],
    ["in an excerpt", '{"pin": "opensesame", "port": ,}', {}],
    ["in a rule's capitals", RIGHT, { output: withRule(({ pin }) => `${pin.toUpperCase()} is weak`) }],
    ["in a rule's path", RIGHT, { output: withRule(({ pin }) => ({ message: "weak", path: [pin] })) }],
    [
      "in a rule's expected",
      RIGHT,
      { output: withRule(({ pin }) => ({ code: "missing", message: "", expected: pin })) },
    ],
    ["in a warning", RIGHT, { output: withRule(({ pin }) => ({ message: pin, severity: "warning" })) }],
    ["in a refinement", RIGHT, { output: Login.refine(() => false, { error: ({ input }) => input.pin }) }],
    ["in the value for a review", RIGHT, { into: (login) => ({ login }) }],
  ])("is not kept %s", async (_, reply, options) => {
    const { cwd, read } = project();
    const { run, kept } = session([reply, reply], {
      maxAttempts: 2,
      onAttempt: recordTo(`${cwd}/r.jsonl`),
      ...options,
    });
    await run();
    for (const text of [await kept(), read("r.jsonl")]) {
      expect(text).toContain("~pin~");
      expect(text).not.toMatch(/sesame/i);
    }
  });

  test.each([
    ["after a line break", String.raw`"Card:\n4111111111111111"`, "[redacted]"],
    ["with an escaped digit", String.raw`"\u0034111111111111111"`, "[redacted]"],
    ["in JSON within a string", String.raw`"{\"a\": \"Card:\\n4111111111111111\"}"`, "[redacted]"],
    [
      "beside a line break",
      String.raw`"Paid.\nCard 4111111111111111"`,
      String.raw`{"port": "Paid.\nCard [card]"}`,
    ],
  ])("is not kept %s", async (_, written, stored) => {
    const { cwd, read } = project();
    const { run, kept, state } = session([`{"port": ${written}}`], {
      maxAttempts: 1,
      redact: (text) => text.replace(/\b\d{16}\b/g, "[card]"),
      onAttempt: recordTo(`${cwd}/r.jsonl`),
    });
    await run();
    expect((await state()).guards.writer.attempts[0].reply).toBe(stored);
    expect(`${await kept()}${read("r.jsonl")}`).not.toContain("111111111111");
  });

  test("leaves the field and what the schema expects, and a reply without one keeps its quotes", async () => {
    const { run, state } = session([WRONG, '{"port": "any"}', RIGHT]);
    expect((await run()).value).toContain("opensesame");
    const [first, second] = (await state()).guards.writer.attempts;
    expect(first.issues).toEqual([
      { code: "wrong-type", path: ["port"], message: "expected a number", expected: "a number" },
    ]);
    expect(second.issues[1].received).toBe('"any"');
  });

  test.each([
    ["critic", {}, objectsOnce(({ pin }) => `${pin} is weak`)],
    [
      "rule",
      { output: withRule(({ pin, port }) => (port === 22 ? `${pin} is weak` : undefined)) },
      undefined,
    ],
  ])("is not kept in a %s's words, which the model is still told", async (_, options, critic) => {
    const { run, kept, model } = session([RIGHT, RIGHT.replace("22", "23")], options, critic);
    await run();
    expect(await kept()).not.toContain("sesame");
    expect(model.prompts[1].at(-1).text).toContain("opensesame is weak");
  });

  test("is not kept from a reviewer's value, good or bad", async () => {
    const { run, decide, kept, state } = session([WRONG], { maxAttempts: 1 });
    await run();
    expect((await decide({ type: "value", value: { pin: "x", port: "opensesame" } })).issues).toMatchObject([
      { path: ["port"] },
    ]);
    await decide({ type: "value", value: JSON.parse(RIGHT) });
    expect((await state()).login).toEqual(JSON.parse(RIGHT));
    expect(await kept()).not.toContain("sesame");
  });

  test.each(["rewrite", "patch"])(
    "is shown to a node alone as it was written, for a %s",
    async (correction) => {
      const mend = (prompt) => prompt[1].text.replace('"any"', "22");
      const { node } = writerOf([WRONG, mend], { output: Login, into: "login", redact, correction });
      const { login, guards } = await aloneGraph(node, {}, State).invoke({}, thread());
      expect(login).toEqual(JSON.parse(RIGHT));
      expect(JSON.stringify(guards)).not.toContain("sesame");
    },
  );
});

describe("a placeholder", () => {
  test("is not shown as the model's words, and is refused in a retry", async () => {
    const { run, model, state } = session([WRONG, COPIED, RIGHT]);
    await run();
    expect(JSON.stringify(model.prompts[1])).not.toContain("~pin~");
    const { login, guards } = await state();
    expect(guards.writer.attempts[1].issues).toMatchObject([{ code: "redacted-text" }]);
    expect(login.pin).toBe("opensesame");
  });

  test.each(["***", "HIDDEN", "(not for logs)", ""])("is known in the form %j", async (mark) => {
    const good = '{"pin": "not opensesame*", "port": 22}';
    const options = { redact: (text) => text.replace(/(?<="pin": ")[^"]+/, mark) };
    const { run, state } = session([WRONG, COPIED.replace("~pin~", mark), good], options);
    await run();
    expect((await state()).login).toEqual(JSON.parse(good));
  });

  test("is refused when it comes from a critic's words", async () => {
    const replies = ['{"pin":"a","port":1}', '{"pin":"<address>","port":1}', '{"pin":"b","port":1}'];
    const { run, state } = session(
      replies,
      {},
      objectsOnce(() => "use bo@corp.test"),
    );
    await run();
    expect((await state()).login.pin).toBe("b");
  });

  test("is refused after a reviewer's retry, from the reply or from the guidance", async () => {
    const { run, decide, model, state } = session([
      RIGHT,
      COPIED,
      COPIED.replace("~pin~", "<address>"),
      RIGHT,
    ]);
    await run();
    await decide({ type: "retry", guidance: "use bo@corp.test" });
    expect(JSON.stringify(model.prompts[1])).not.toContain("~pin~");
    expect((await state()).guards.writer.attempts.map(({ failure }) => failure)).toEqual([
      "rule",
      "rule",
      undefined,
    ]);
  });

  test("is refused in a reviewer's value", async () => {
    const { run, decide, state } = session([WRONG], { maxAttempts: 1 });
    const { reply } = await run();
    const { issues } = await decide({ type: "value", value: { ...JSON.parse(reply), port: 22 } });
    expect(issues).toMatchObject([{ code: "redacted-text" }]);
    expect((await state()).login).toBeUndefined();
  });
});

describe("an input's issues", () => {
  const token = "tok-90210-abcdef";
  const errorOf = async (input, value) =>
    (await guard(() => "1", { input, output: z.number() }).safe(value)).error;
  const validate = (value) => ({
    issues: [{ path: ["token"], message: `wanted a ticket, got ${value.token}` }],
  });
  const ruled = (rule) => defineContract({ schema: z.object({ token: z.any() }), rules: [rule] });

  test.each([
    ["zod", z.object({ token: z.string().max(3) }), token, "at most 3"],
    [
      "a zod refinement",
      z.object({ token: z.string().refine(() => false, "has expired") }),
      token,
      "has expired",
    ],
    ["a record's key", z.object({ token: z.record(z.string(), z.number()) }), { [token]: "x" }, "a number"],
    ["valibot", v.object({ token: v.picklist(["a", "b"]) }), token, '"a" or "b"'],
    ["arktype", type({ token: "number" }), token, "a number"],
    [
      "an arktype predicate",
      type({ token: type("string").narrow((_, ctx) => ctx.mustBe("live")) }),
      token,
      "live",
    ],
    ["another library", { "~standard": { version: 1, vendor: "other", validate } }, token, "check"],
    [
      "a rule",
      ruled((value) => ({ path: ["token"], message: "revoked", received: value.token })),
      token,
      "revoked",
    ],
    ["uniqueIds", ruled(uniqueIds("token[]")), [token, token], "of its own"],
    ["knownReferences", ruled(knownReferences("token", () => [`${token}2`])), token, "does not exist"],
    ["relativePaths", ruled(relativePaths("token")), `/${token}`, "relative path"],
    ["noCycles", ruled(noCycles("token[].after", "token[].id")), [{ id: token, after: token }], "cycle"],
  ])("name the field and the fault, and no value: %s", async (_, input, value, fault) => {
    const error = await errorOf(input, { token: value });
    expect(error.issues[0].path[0]).toBe("token");
    expect(error.message).toContain(fault);
    expect(JSON.stringify(error)).not.toContain("90210");
  });

  test("are the same for a node", async () => {
    const node = guardedNode(() => "{}", { input: z.object({ token: z.number() }), output: Login });
    await expect(node({ token })).rejects.toThrow(/token: expected a number$/);
  });
});

test.each([
  ["Which card?", "Which card?"],
  ["Is it the one ending in 7-7-1-2?", "clarify: [redacted]"],
])("a question is kept for the reviewer unless it tells of the secret: %s", async (question, shown) => {
  const output = defineContract({ schema: z.object({ card: z.string() }), rules: [() => clarify(question)] });
  const redact = (text) => text.replace(/\d{8}/g, "[card]");
  const node = guardedNode(() => '{"card": "40037712"}', {
    output,
    redact,
    key: () => "50037712",
    name: "ask",
  });
  const error = await node({}).catch((thrown) => thrown);
  expect([error.node, error.issues[0].message]).toEqual(["ask[[card]]", shown]);
});

test("a redact that gives no text is a TypeError", async () => {
  expect(() => session([], { redact: /pin/ })).toThrow(/redact must be a function/);
  await expect(session([WRONG], { redact: async (text) => text }).run()).rejects.toThrow(
    /returned a promise/,
  );
});
