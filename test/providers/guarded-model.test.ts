import { ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { guardedModel } from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Count } from "../support/graphs.js";
import { PROVIDERS } from "./mocks/all.js";
import { azure } from "./mocks/azure.js";
import { failure, serve, TOKENS, TOOL_NAME } from "./mocks/server.js";
import { WHOLE } from "./visit.js";
import { call, PROMPT, WAY_NAMES } from "./ways.js";

const extract = tool(() => "", { name: TOOL_NAME, description: "Counts.", schema: Count });
const DAMAGED = '{"n": "12"}';
/** Any piece of it that streams can be recognised. */
const WRONG = '{"n": "zzzzzzzzz"}';
const NO = "I cannot help with that.";

const OPENAI = { default: "text", functionCalling: "call", jsonMode: "text" };
/** Each client's methods of `withStructuredOutput`, and how the model answers under each. */
const METHODS = {
  "OpenAI chat": OPENAI,
  "OpenAI Responses": OPENAI,
  Azure: { jsonSchema: "text", functionCalling: "call", jsonMode: "text" },
  Anthropic: { default: "call", jsonSchema: "text" },
  Gemini: { default: "text", functionCalling: "call" },
  Google: { default: "call", jsonSchema: "text" },
  Bedrock: { default: "call" },
  Ollama: { default: "text", functionCalling: "call", jsonMode: "text" },
  Groq: { default: "call", jsonMode: "text", jsonSchema: "text" },
  Mistral: { default: "call", jsonMode: "text" },
  Cohere: { default: "call" },
};
const settingsFor = (name, method) =>
  name === "Groq" && method === "jsonSchema" ? { model: "openai/gpt-oss-20b" } : {};

const FILTERED = { text: WHOLE, end: "filter" };
const GEMINI_REFUSALS = [{ end: "refusal" }, FILTERED, { blockReason: "OTHER" }, { blockReason: "SAFETY" }];
const REFUSALS = {
  "OpenAI chat": [{ refusal: NO }, FILTERED],
  "OpenAI Responses": [{ refusal: NO }, FILTERED],
  Azure: [{ refusal: NO }, FILTERED],
  Anthropic: [{ refusal: NO, end: "refusal" }],
  Gemini: GEMINI_REFUSALS,
  Google: GEMINI_REFUSALS,
  Bedrock: [FILTERED],
  Cohere: [FILTERED],
};

function kindsOf(name) {
  const structured = Object.entries(METHODS[name]).map(([method, form]) => ({
    kind: `withStructuredOutput, ${method}`,
    settings: settingsFor(name, method),
    bind: (model) => model.withStructuredOutput(Count, method === "default" ? undefined : { method }),
    say: (json) => (form === "call" ? { calls: [json] } : { text: json }),
    valueOf: (value) => value,
  }));
  const withTools = {
    kind: "bindTools",
    bind: (model) => model.bindTools([extract]),
    say: (json) => ({ calls: [json] }),
    valueOf: (message) => (message?.tool_calls.length === 1 ? message.tool_calls[0].args : message),
  };
  return [...structured, withTools];
}

describe.each([...PROVIDERS, azure])("$name", (provider) => {
  const { name } = provider;
  const mock = serve(provider);

  /** The client may retry, so a request that it repeats out of sight is counted. */
  async function guarded(way, turns, bind = (model) => model, { settings = {}, ...options } = {}) {
    const failures = [];
    const onAttempt = (attempt) => void failures.push(attempt.failure ?? "ok");
    const client = mock.model(turns, { maxRetries: undefined, ...settings });
    const ended = await call(way, bind(guardedModel(client, { onAttempt, ...options })));
    if (ended.error && ended.error.name !== "GuardError") throw ended.error;
    expect(mock.requests).toHaveLength(failures.length);
    return { ...ended, failures, status: ended.error?.status ?? "ok" };
  }

  async function firstRequest(way, make, options = {}, settings = {}) {
    const { error } = await call(way, make(mock.model([{ calls: [WHOLE], text: WHOLE }], settings)), options);
    // An option that the client refuses must be refused alike.
    return mock.requests[0] ?? error.message;
  }
  /** Mistral's client streams whenever it has a signal, and an attempt always has one. */
  const asGuarded = (bare) => (name === "Mistral" && bare.model ? { ...bare, stream: true } : bare);

  // Azure's client shares the rest with OpenAI's.
  describe.each(name === "Azure" ? ["invoke", "v3"] : WAY_NAMES)("%s", (way) => {
    describe.each(kindsOf(name))("$kind", ({ kind, settings, bind, say, valueOf }) => {
      test("a damaged reply is repaired, and the one request is the bare model's", async () => {
        const bare = await firstRequest(way, bind, {}, settings);
        const { result, failures, tokens } = await guarded(way, [say(DAMAGED)], bind, { settings });
        expect([valueOf(result), failures, tokens]).toEqual([{ n: 12 }, ["ok"], [TOKENS.total]]);
        expect(mock.requests[0]).toEqual(asGuarded(bare));
      });

      test("a wrong reply and a cut one get feedback, and each request's tokens count once", async () => {
        const turns = [say(WRONG), { ...say('{"n": 7777'), end: "length" }, say(WHOLE)];
        const { result, failures, tokens, shown } = await guarded(way, turns, bind, { settings });
        expect([valueOf(result), failures]).toEqual([{ n: 12 }, ["schema", "truncated", "ok"]]);
        expect(tokens).toEqual(turns.map(() => TOKENS.total));
        for (const words of ["zzz", "n: expected an integer"])
          expect(JSON.stringify(mock.requests[1])).toContain(words);
        // A structured value may be previewed. A tool's call may not.
        expect(repliesIn(kind === "bindTools" ? shown : [])).not.toMatch(/zzz|[: ]7777\b/);
      });

      test.runIf(REFUSALS[name])("a refusal stops", async () => {
        for (const turn of REFUSALS[name]) {
          const { status, failures } = await guarded(way, [turn, say(WHOLE)], bind, { settings });
          expect([turn, status, failures]).toEqual([turn, "refused", ["refused"]]);
        }
      });
    });

    test("text: the request is the bare model's, and the text flows", async () => {
      const bare = await firstRequest(way, (model) => model);
      const { result, tokens, shown } = await guarded(way, [{ reasoning: "Hmm.", text: "Twelve in all." }]);
      expect([result.text, tokens]).toEqual(["Twelve in all.", [TOKENS.total]]);
      expect(mock.requests[0]).toEqual(asGuarded(bare));
      expect(JSON.stringify(shown).includes('"e in "')).toBe(way !== "invoke");
    });

    // With `streaming`, OpenAI's chat client downloads a tokenizer.
    test.each([{}, { streamUsage: false }, ...(/chat|Azure/.test(name) ? [] : [{ streaming: true }])])(
      "text: cut prose is never accepted, with %j",
      async (settings) => {
        const turns = [{ text: "Once upon a", end: "length" }, { text: "The end." }];
        const { result, failures } = await guarded(way, turns, undefined, { settings });
        // What `stream()` has handed on cannot be taken back.
        expect([result?.text, failures]).toEqual(
          way === "stream" ? [undefined, ["truncated"]] : ["The end.", ["truncated", "ok"]],
        );
      },
    );

    test.runIf(way !== "invoke" && name !== "Ollama")(
      "text: prose whose stream closes early is never accepted",
      async () => {
        const options = { maxAttempts: 1, settings: { streamUsage: false } };
        const { failures } = await guarded(way, [{ text: "Once upon a", dropped: true }], undefined, options);
        expect(failures).toEqual(["truncated"]);
      },
    );

    test.runIf(REFUSALS[name])("text: a refusal stops", async () => {
      for (const turn of REFUSALS[name])
        expect([turn, (await guarded(way, [turn, { text: "Yes." }])).status]).toEqual([turn, "refused"]);
    });
  });

  const choice = { tool_choice: /^(OpenAI|Azure|Groq)/.test(name) ? "required" : "any" };
  const toolOptions = {
    ...(!/Ollama|Cohere/.test(name) && choice),
    parallel_tool_calls: false,
    strict: true,
  };
  const stop = { stop: ["END"] };
  /** `guard` is the guard, or nothing for the bare model. */
  const BINDINGS = {
    "name and strict": (model, guard) =>
      guard(model).withStructuredOutput(Count, {
        name: TOOL_NAME,
        ...(name !== "Cohere" && {
          strict: true,
          method: /OpenAI|Azure|Anthropic/.test(name) ? "functionCalling" : undefined,
        }),
      }),
    "another name": (model, guard) => guard(model).withStructuredOutput(Count, { name: "count" }),
    "a JSON Schema": (model, guard) => guard(model).withStructuredOutput({ ...z.toJSONSchema(Count) }),
    includeRaw: (model, guard) => guard(model).withStructuredOutput(Count, { includeRaw: true }),
    "tool options, outside": (model, guard) => guard(model).bindTools([extract], { ...toolOptions, ...stop }),
    "tool options, inside": (model, guard) => guard(model.bindTools([extract], { ...toolOptions, ...stop })),
    "stop, outside": (model, guard) => guard(model).withConfig(stop),
    "stop, inside": (model, guard) => guard(model.withConfig(stop)),
    "tools inside, stop outside": (model, guard) => guard(model.bindTools([extract])).withConfig(stop),
    "tools, then stop": (model, guard) => guard(model).bindTools([extract]).withConfig(stop),
  };
  describe.each(["invoke", "messages"])("%s: the first request is the bare model's", (way) => {
    test.each(Object.entries(BINDINGS))("with %s", async (_, make) => {
      for (const options of [{}, { stop: ["HALT"] }]) {
        const bare = await firstRequest(way, (model) => make(model, (same) => same), options);
        const guard = (model) => guardedModel(model, { maxAttempts: 1 });
        expect(await firstRequest(way, (model) => make(model, guard), options)).toEqual(asGuarded(bare));
      }
    });
  });

  test.each(kindsOf(name).filter(({ say }) => say(WHOLE).text))(
    "$kind: a patch is asked for without the schema",
    async ({ settings, bind, say }) => {
      const Order = z.object({ n: z.number(), note: z.string() });
      const note = "A note that is long enough to be worth keeping. ".repeat(20);
      const turns = [
        say(JSON.stringify({ n: "zzzzzzzzz", note })),
        { text: '[{"op":"replace","path":"/n","value":12}]' },
      ];
      const withOrder = (model) =>
        bind({ withStructuredOutput: (_, options) => model.withStructuredOutput(Order, options) });
      const { result } = await guarded("invoke", turns, withOrder, { settings, correction: "patch" });
      const [, second] = mock.requests;
      expect(result).toEqual({ n: 12, note });
      const plain = await firstRequest("invoke", (model) => model, {}, settings);
      expect(withoutPrompt(second)).toEqual(asGuarded(withoutPrompt(plain)));
    },
  );

  test("a value that came as a call is asked for whole, with the tool still on offer", async () => {
    const bind = (model) => model.withStructuredOutput(Count, { method: "functionCalling" });
    const turns = [{ calls: [WRONG] }, { calls: [WHOLE] }];
    expect((await guarded("invoke", turns, bind, { correction: "patch" })).result).toEqual({ n: 12 });
    expect(withoutPrompt(mock.requests[1])).toEqual(withoutPrompt(mock.requests[0]));
  });

  /** What the provider is sent when this message and its tools' results are part of the next prompt. */
  async function replayOf(message, bind) {
    const results = message.tool_calls.map(
      ({ id, name: called }) => new ToolMessage({ content: "done", tool_call_id: id, name: called }),
    );
    await bind(mock.model([{ text: "Fine." }])).invoke([
      ...PROMPT,
      message,
      ...(results.length > 0 ? results : PROMPT),
    ]);
    // Some clients make up the ids.
    return JSON.parse(JSON.stringify(mock.requests[0]).replaceAll(/(lc-tool-call-)?[\da-f-]{32,36}/g, "id"));
  }
  // Mistral's client cannot replay thinking.
  const reasoning = name === "Mistral" ? undefined : "Let me think.";
  const withTools = (model) => model.bindTools([extract]);
  const withFreeText = (model) => model.bindTools([{ type: "custom", custom: { name: TOOL_NAME } }]);
  const REPLAYS = [
    [
      "thinking, text and two calls",
      { reasoning, text: "I will count.", calls: [WHOLE, '{"n": 3}'] },
      withTools,
    ],
    ["thinking and text", { reasoning, text: "Twelve in all." }, withTools],
    ...(/Anthropic|Responses/.test(name)
      ? [["a server's tool and a call", { search: "how many", text: "Found.", calls: [WHOLE] }, withTools]]
      : []),
    ...(/Responses/.test(name) ? [["a free-text call", { freeText: 'print("a")' }, withFreeText]] : []),
  ];
  describe.each(REPLAYS)("%s", (_, turn, bind) => {
    test.each([{}, { outputVersion: "v1" }])(
      "%j: the joined chunks of stream() replay as the accepted message does",
      async (settings) => {
        const accepted = (await guarded("messages", [turn], bind)).result;
        const joined = (await guarded("stream", [turn], bind, { settings })).result;
        expect(joined.text).toBe(turn.text ?? "");
        expect(joined.tool_calls.map(({ args }) => args)).toEqual(
          turn.freeText ? [{ input: turn.freeText }] : (turn.calls ?? []).map((args) => JSON.parse(args)),
        );
        expect(await replayOf(joined, bind)).toEqual(await replayOf(accepted, bind));
      },
    );
  });

  test.each(WAY_NAMES)("%s: after a retry, the repaired call replays with its signature", async (way) => {
    const turns = [WRONG, DAMAGED].map((args) => ({ reasoning, text: "I will count.", calls: [args] }));
    const { result } = await guarded(way, turns, withTools);
    const sent = JSON.stringify(await replayOf(result, withTools));
    expect(sent).toMatch(/n\\?":12/);
    expect(sent).not.toMatch(/zzzzzzzzz|"12\\?"|signedsigned/);
    expect(sent.includes('"signed"')).toBe(/Anthropic|Bedrock|Gemini|Google/.test(name));
  });

  test("tools that are bound inside the guard are checked", async () => {
    const client = mock.model([{ calls: [WRONG] }, { calls: ["{}"] }, { calls: [DAMAGED] }]);
    const { value, attempts } = await guardedModel(withTools(client)).safe(PROMPT);
    expect(attempts.map(({ failure }) => failure)).toEqual(["schema", "schema", undefined]);
    expect(value.tool_calls).toMatchObject([{ args: { n: 12 } }]);
  });

  test.runIf(name === "Cohere")("a tool in Cohere's own format may have Python's types", async () => {
    const parameterDefinitions = { n: { type: "int", required: true }, unit: { type: "str" } };
    const bind = (model) =>
      model.bindTools([{ name: TOOL_NAME, description: "Counts.", parameterDefinitions }]);
    const { result, failures } = await guarded("invoke", [{ calls: ["{}"] }, { calls: [WHOLE] }], bind);
    expect([result.tool_calls[0].args, failures]).toEqual([{ n: 12 }, ["schema", "ok"]]);
  });

  test("a tool's JSON Schema is left as it was", async () => {
    const schema = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
    const before = structuredClone(schema);
    const tools = [tool(() => "", { name: TOOL_NAME, description: "Counts.", schema })];
    const { result } = await guarded("invoke", [{ calls: [DAMAGED] }], (model) => model.bindTools(tools));
    expect([result.tool_calls[0].args, schema]).toEqual([{ n: 12 }, before]);
  });

  test("the application's client is left as the bare model's calls leave it", async () => {
    const turn = { calls: [WHOLE], text: WHOLE };
    const client = mock.model(Array(8).fill(turn));
    for (const way of ["invoke", "stream"]) await call(way, client);
    const before = membersOf(client);
    const model = guardedModel(client, { maxAttempts: 1 });
    for (const way of ["invoke", "stream"])
      for (const each of [model, withTools(model), model.withStructuredOutput(Count)]) await call(way, each);
    expect(mock.requests).toHaveLength(8);
    expect(membersOf(client).filter((member, at) => member !== before[at])).toEqual([]);
  });

  test.runIf(/chat|Gemini|Cohere/.test(name)).each(["invoke", "stream"])(
    "%s: a subclass keeps its fields, private or not",
    async (way) => {
      const made = mock.model([{ text: "Twelve." }, { text: "Twelve." }]);
      const Client = made.constructor;
      class Counting extends Client {
        calls = 0;
        getLsParams(options) {
          this.calls++;
          return super.getLsParams(options);
        }
      }
      class Private extends Counting {
        #label = "mine";
        getLsParams(options) {
          return { ...super.getLsParams(options), label: this.#label };
        }
      }
      for (const Subclass of [Counting, Private]) {
        const client = provider.client(mock.url, {}, Subclass);
        const { result, error } = await call(way, guardedModel(client));
        expect([error, result?.text, client.calls]).toEqual([undefined, "Twelve.", 1]);
      }
    },
  );

  test.runIf(/OpenAI|Azure/.test(name))(
    "an HTTP 500 is retried by the client, within one attempt",
    async () => {
      const client = mock.model([failure(500, "Try again."), { text: WHOLE }], { maxRetries: undefined });
      const { value, attempts } = await guardedModel(client)
        .withStructuredOutput(Count, { method: "jsonSchema" })
        .safe(PROMPT);
      expect([value, attempts.length, mock.requests.length]).toEqual([{ n: 12 }, 1, 2]);
    },
  );
});

/** A retry's prompt quotes the rejected reply as text, and a guard event says what was wrong with it. */
function repliesIn(shown) {
  const isReply = ({ event, name, method }) =>
    event !== "on_chat_model_start" && !name?.startsWith("guard") && method !== "custom";
  return JSON.stringify(shown.filter(isReply), (key, value) =>
    key === "input" && value?.messages ? undefined : value,
  );
}

function withoutPrompt({ messages: _m, input: _i, contents: _c, message: _l, chat_history: _h, ...rest }) {
  return rest;
}

/** Its own members, and those of the clients inside it. */
function membersOf(client) {
  return [client, client.completions, client.responses, client.client, client.lc_kwargs].flatMap((each) =>
    Object.entries(each ?? {}).flat(),
  );
}
