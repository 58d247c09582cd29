// What a caller does to a call: where it is made, how it is stopped, and what is bound to it.
import { InMemoryCache } from "@langchain/core/caches";
import { HumanMessage } from "@langchain/core/messages";
import { RunCollectorCallbackHandler } from "@langchain/core/tracers/run_collector";
import { entrypoint, MemorySaver, MessagesAnnotation, task } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { guardedModel } from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { anthropic } from "../providers/mocks/anthropic.js";
import { openAiChat } from "../providers/mocks/openai-chat.js";
import { call } from "../providers/ways.js";
import { aloneGraph, BAD, Count, collect, GOOD, thread } from "../support/graphs.js";
import { argsOf, count, guarding } from "./support.js";
import { CLIENTS, serveTurns } from "./wire.js";

const counting = (args) => ({ tool: "count", calls: [args] });

describe("in a graph, calls see only their own replies", () => {
  const reply = async (prompt) => {
    for (let turn = Number(prompt[0].text) % 3; turn > 0; turn--) await new Promise(setImmediate);
    return prompt.length === 1 ? `{"n": "x${prompt[0].text}"}` : `{"n": ${/x(\d+)/.exec(prompt[1].text)[1]}}`;
  };
  const inputs = ["1", "2", "3", "4", "5"];
  const helper = (model, text) => model.withStructuredOutput(Count).invoke(text);

  test.each([
    [
      "a loop over a helper",
      async (model) => {
        const values = [];
        for (const text of inputs) values.push(await helper(model, text));
        return values;
      },
    ],
    ["Promise.all", (model) => Promise.all(inputs.map((text) => helper(model, text)))],
    ["batch", (model) => model.withStructuredOutput(Count).batch(inputs, { maxConcurrency: 2 })],
    ["tasks", (model) => Promise.all(inputs.map((text) => task("count", () => helper(model, text))()))],
  ])("%s", async (_, work) => {
    const { model } = guarding(Array(10).fill(reply));
    const app = entrypoint({ name: "app", checkpointer: new MemorySaver() }, () => work(model));
    const shown = await collect(app.stream({}, { ...thread(), streamMode: ["values", "messages"] }));
    expect(shown.findLast(([mode]) => mode === "values")[1]).toEqual(inputs.map((n) => ({ n: Number(n) })));
    const texts = new Map();
    for (const [, [{ id, text }]] of shown.filter(([mode]) => mode === "messages"))
      texts.set(id, (texts.get(id) ?? "") + text);
    expect(new Set(texts.values())).toEqual(
      new Set(inputs.flatMap((n) => [`{"n": "x${n}"}`, `{"n": ${n}}`])),
    );
  });

  test("batch gives each failure in its place", async () => {
    const { model } = guarding(
      Array(2).fill(([{ text }]) => text),
      { maxAttempts: 1 },
    );
    const results = await model
      .withStructuredOutput(Count)
      .batch([BAD, GOOD], {}, { returnExceptions: true });
    expect(results).toMatchObject([{ status: "exhausted" }, { n: 1 }]);
  });
});

describe.each(CLIENTS)("$name", (provider) => {
  const mock = serveTurns(provider);
  const answer = (text) => (provider === anthropic ? { calls: [text] } : { text });
  /** Each kind of call, with a reply that is rejected and one that is accepted. */
  const KINDS = [
    ["text", (model) => model, [{}, { text: "Hello." }]],
    ["tools", (model) => model.bindTools([count]), [counting(BAD), counting(GOOD)]],
    ["structured", (model) => model.withStructuredOutput(Count), [answer(BAD), answer(GOOD)]],
  ];

  describe("stopping", () => {
    /** A client whose reply starts and never ends, and a promise that its request is closed. */
    function stalling() {
      const seen = { requests: 0 };
      const started = new Promise((resolve) => (seen.start = resolve));
      const closed = new Promise((resolve) => (seen.close = resolve));
      const { type, chunks } = provider.respond(
        { text: "Once upon a time", dropped: true },
        { stream: true },
      );
      const fetch = async (_, { signal, body }) => {
        seen.requests++;
        seen.start();
        const aborted = new Promise((resolve) =>
          signal.aborted ? resolve() : signal.addEventListener("abort", resolve),
        );
        void aborted.then(seen.close);
        if (!JSON.parse(body).stream) return aborted.then(() => Promise.reject(signal.reason));
        const start = (controller) => {
          controller.enqueue(new TextEncoder().encode(chunks.join("")));
          void aborted.then(() => controller.error(signal.reason));
        };
        return new Response(new ReadableStream({ start }), { headers: { "content-type": type } });
      };
      const client =
        provider === anthropic
          ? mock.model([], { clientOptions: { fetch } })
          : new ChatOpenAI({
              model: "gpt-4o",
              apiKey: "dummy",
              maxRetries: 0,
              configuration: { baseURL: mock.url, fetch },
            });
      return { client, model: guardedModel(client), started, closed, seen };
    }

    describe.each([
      ["invoke", (runnable, config) => runnable.invoke("?", config)],
      ["stream", (runnable, config) => collect(runnable.stream("?", config))],
    ])("%s", (_, call) => {
      test.each(KINDS)(
        "an abort closes the request of a call for %s, and no retry follows",
        async (_kind, bind) => {
          const { model, started, closed, seen } = stalling();
          const stop = new AbortController();
          const reason = new Error("The user left.");
          void started.then(() => stop.abort(reason));
          await expect(call(bind(model), { signal: stop.signal })).rejects.toBe(reason);
          await closed;
          expect(seen.requests).toBe(1);
        },
      );

      test.each(KINDS)("timeout ends a call for %s", async (_kind, bind) => {
        await expect(call(bind(stalling().model), { timeout: 20 })).rejects.toMatchObject({
          name: "TimeoutError",
        });
      });

      test.each(KINDS)("a signal that is bound inside ends a call for %s", async (_kind, bind) => {
        const { client, started, closed, seen } = stalling();
        const stop = new AbortController();
        void started.then(() => stop.abort());
        await expect(call(bind(guardedModel(client.withConfig({ signal: stop.signal }))))).rejects.toThrow(
          /abort/i,
        );
        await closed;
        expect(seen.requests).toBe(1);
      });
    });

    test("a signal that has fired makes no request", async () => {
      const { model, seen } = stalling();
      await expect(model.invoke("?", { signal: AbortSignal.abort() })).rejects.toMatchObject({
        name: "AbortError",
      });
      expect(seen.requests).toBe(0);
    });

    test("leaving a stream early closes the request", async () => {
      const { model, closed, seen } = stalling();
      for await (const { text } of await model.stream("?")) if (text) break;
      await closed;
      expect(seen.requests).toBe(1);
    });

    test("leaving it while the next chunk is awaited closes the request too", async () => {
      const { model, closed } = stalling();
      let read = "";
      for await (const { text } of await model.stream("?")) {
        read += text;
        // The stream reads ahead meanwhile.
        await new Promise(setImmediate);
        if (read.endsWith("time")) break;
      }
      await closed;
      expect(read).toBe("Once upon a time");
    });

    test("a graph's abort reaches a call that was not given the config", async () => {
      const { model, started, closed } = stalling();
      const stop = new AbortController();
      void started.then(() => stop.abort());
      const graph = aloneGraph(() => model.invoke("?").then(() => ({})));
      await expect(graph.invoke({}, { ...thread(), signal: stop.signal })).rejects.toThrow(/abort/i);
      await closed;
    });
  });

  describe.each(KINDS)("a call for %s", (_kind, bind, turns) => {
    const PLACES = [
      ["inside", (config) => bind(guardedModel(mock.model(turns).withConfig(config)))],
      ["outside", (config) => bind(guardedModel(mock.model(turns))).withConfig(config)],
      ["on the client", (config) => bind(guardedModel(mock.model(turns, config)))],
    ];

    test.each(PLACES)("is kept out of the messages stream by nostream %s", async (_, modelWith) => {
      const streamed = (model) => {
        const graph = aloneGraph(() => model.invoke("?").then(() => ({})), undefined, MessagesAnnotation);
        return collect(graph.stream({ messages: [] }, { ...thread(), streamMode: "messages" }));
      };
      expect(await streamed(modelWith({ tags: ["nostream"] }))).toEqual([]);
      const shown = await streamed(modelWith({ tags: ["mine"], metadata: { team: "a" } }));
      expect(shown.at(-1)[1]).toMatchObject({ tags: expect.arrayContaining(["mine"]), team: "a" });
    });

    test.each(PLACES)("tells callbacks %s of each attempt once", async (_, modelWith) => {
      const seen = [];
      const handler = {
        awaitHandlers: true,
        handleChatModelStart: () => void seen.push("start"),
        handleLLMEnd: () => void seen.push("end"),
      };
      await modelWith({ callbacks: [handler] }).invoke("?");
      expect(seen).toEqual(["start", "end", "start", "end"]);
    });

    test.each(["invoke", "stream"])("has its runId once, and its runName, under %s", async (method) => {
      const tracer = new RunCollectorCallbackHandler();
      tracer.awaitHandlers = true;
      const runId = crypto.randomUUID();
      const called = bind(guardedModel(mock.model(turns)))[method]("?", {
        runId,
        runName: "triage",
        callbacks: [tracer],
      });
      await (method === "stream" ? collect(called) : called);
      const runs = tracer.tracedRuns.flatMap((run) => [run, ...run.child_runs]);
      expect(runs.filter(({ run_type }) => run_type === "llm")).toHaveLength(2);
      expect(runs.filter(({ id }) => id === runId)).toHaveLength(1);
      expect(new Set(tracer.tracedRuns.map(({ name }) => name))).toEqual(new Set(["triage"]));
    });

    describe("with a cache", () => {
      const [bad, good] = turns;
      const cached = (replies) => bind(guardedModel(mock.model(replies, { cache: new InMemoryCache() })));

      test("makes one request for a good reply", async () => {
        const model = cached([good]);
        await model.invoke("?");
        await model.invoke("?");
        expect(mock.requests).toHaveLength(1);
      });

      test("asks the model again after a call whose replies were all rejected", async () => {
        const model = cached([bad, bad, bad, good]);
        await expect(model.invoke("?")).rejects.toMatchObject({ status: "exhausted" });
        expect(mock.requests).toHaveLength(3);
        await model.invoke("?");
        expect(mock.requests).toHaveLength(4);
      });
    });
  });
});

describe("a cached turn of Anthropic's, whose generation has another text than its message", () => {
  const mock = serveTurns(anthropic);
  const turn = { reasoning: "Hmm.", text: "I will count.", ...counting(GOOD) };
  const cached = () => guardedModel(mock.model([turn], { cache: new InMemoryCache() })).bindTools([count]);

  test.each(["invoke", "stream"])("is streamed whole after %s has stored it", async (way) => {
    const model = cached();
    const { result: first } = await call(way, model);
    const { result: second } = await call("stream", model);
    expect([second.content, argsOf(second)]).toEqual([first.content, [{ n: 1 }]]);
    const chunks = (await call("messages", model)).shown.map(([chunk]) => chunk);
    expect([chunks.map(({ text }) => text).join(""), chunks.flatMap(argsOf)]).toEqual([
      turn.text,
      [{ n: 1 }],
    ]);
    expect(mock.requests).toHaveLength(1);
  });
});

describe("what ChatOpenAI sends", () => {
  const mock = serveTurns(openAiChat);
  const Name = z.object({ name: z.string() });
  const NAMED = '{"name": "Ana"}';
  const sentFields = () =>
    mock.requests.map(({ response_format }) => Object.keys(response_format.json_schema.schema.properties));

  test("two schemas on one client each send their own, every time", async () => {
    const model = guardedModel(mock.model([GOOD, NAMED, GOOD, NAMED].map((text) => ({ text }))));
    const [counter, namer] = [Count, Name].map((schema) => model.withStructuredOutput(schema));
    for (const each of [counter, namer, counter, namer]) await each.invoke("?");
    expect(sentFields()).toEqual([["n"], ["name"], ["n"], ["name"]]);
  });

  test("a response_format that is changed between calls is sent as it then is", async () => {
    const model = guardedModel(mock.model([{ text: GOOD }, { text: NAMED }]));
    const response_format = { type: "json_schema", json_schema: { name: "answer" } };
    for (const schema of [Count, Name]) {
      response_format.json_schema.schema = schema;
      await model.invoke("?", { response_format });
    }
    expect(sentFields()).toEqual([["n"], ["name"]]);
  });

  test("the method prompt leaves an image in a standard block as the bare model sends it", async () => {
    const contentBlocks = [{ type: "image", data: "AAAA", mimeType: "image/png" }];
    const prompt = [new HumanMessage({ contentBlocks })];
    const client = mock.model([{ text: GOOD }, { text: GOOD }]);
    await client.invoke(prompt);
    await guardedModel(client).withStructuredOutput(Count, { method: "prompt" }).invoke(prompt);
    const [bare, guarded] = mock.requests.map(({ messages }) => messages[0].content[0]);
    expect(guarded).toEqual(bare);
  });
});

describe("a subclass of ChatOpenAI", () => {
  const mock = serveTurns(openAiChat);

  class Metered extends ChatOpenAI {
    #calls = 0;
    get calls() {
      return this.#calls;
    }
    override _generate(...given) {
      this.#calls++;
      return super._generate(...given);
    }
    override _streamResponseChunks(...given) {
      this.#calls++;
      return super._streamResponseChunks(...given);
    }
  }
  function metered(turns, settings = {}) {
    mock.model(turns);
    return new Metered({
      model: "gpt-4o",
      apiKey: "dummy",
      maxRetries: 0,
      configuration: { baseURL: mock.url },
      ...settings,
    });
  }

  test("with private members answers, invoked and streamed, and keeps its count", async () => {
    const client = metered([{}, { text: "One." }, { text: "Two." }], { cache: new InMemoryCache() });
    expect((await guardedModel(client).invoke("?")).text).toBe("One.");
    expect((await collect(guardedModel(client).stream("Again?"))).map(({ text }) => text).join("")).toBe(
      "Two.",
    );
    expect(client.calls).toBe(3);
  });

  test("keeps a public count too", async () => {
    class Counted extends ChatOpenAI {
      calls = 0;
      override _generate(...given) {
        this.calls++;
        return super._generate(...given);
      }
    }
    mock.model([{}, { refusal: "No." }]);
    const client = new Counted({ model: "gpt-4o", apiKey: "dummy", configuration: { baseURL: mock.url } });
    // The plain call would lose the refusal.
    await expect(guardedModel(client).invoke("?")).rejects.toMatchObject({ status: "refused" });
    expect(client.calls).toBe(2);
  });

  test("has its tool calls and its structured output checked", async () => {
    const model = guardedModel(metered([counting(BAD), counting(GOOD), { text: BAD }, { text: "{n: 2}" }]));
    expect(argsOf(await model.bindTools([count]).invoke("?"))).toEqual([{ n: 1 }]);
    expect(await model.withStructuredOutput(Count).invoke("?")).toEqual({ n: 2 });
  });
});
