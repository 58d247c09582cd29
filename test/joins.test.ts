import {
  Annotation,
  Command,
  END,
  interrupt,
  MemorySaver,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph";
import {
  addOutcomeEdges,
  addRetryEdges,
  GuardsAnnotation,
  guardedNode,
  reviewNode,
  sendBack,
} from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { has } from "./support/features.js";

const State = Annotation.Root({ title: Annotation(), cover: Annotation(), ...GuardsAnnotation.spec });
const thread = { configurable: { thread_id: "1" } };
const BAD = null;

/** Builds a graph in few words, and logs what each plain node saw, and in which step. */
function press() {
  const builder = new StateGraph(State);
  const log = [];
  const replying = (key, values) => () => {
    const value = values.length > 1 ? values.shift() : values[0];
    return value === BAD ? "Let me think." : JSON.stringify({ [key]: value });
  };
  const self = {
    builder,
    saw: (name) => log.filter(({ node }) => node === name).map(({ saw }) => saw),
    steps: (name) => log.filter(({ node }) => node === name).map(({ step }) => step),
    plain(node, to = [], options = {}, result = () => ({})) {
      const action = (state, config) => {
        log.push({
          node,
          saw: [state.title, state.cover].filter(Boolean).join("+"),
          step: config.metadata.langgraph_step,
        });
        return result(state);
      };
      builder.addNode(node, action, options);
      for (const next of [to].flat()) builder.addEdge(node, next);
      return self;
    },
    chain(names, to) {
      for (const [index, name] of names.entries()) self.plain(name, names[index + 1] ?? to);
      return self;
    },
    writer(key, values, routes, options = {}) {
      builder.addNode(
        `${key}s`,
        guardedNode(replying(key, values), { output: z.object({ [key]: z.string() }), ...options }),
      );
      addRetryEdges(builder, `${key}s`, { failed: END, ...routes });
      return self;
    },
    critic(name, ok, dislikes = "") {
      self.plain(name, [], {}, ({ title }) => (dislikes.includes(title) ? sendBack("titles", name) : {}));
      addOutcomeEdges(builder, name, { ok, sendBack: "titles" });
      return self;
    },
    guardedCritic(name, verdicts, routes) {
      const into = ({ fine }) => (fine ? {} : sendBack("titles", name));
      builder.addNode(
        name,
        guardedNode(replying("fine", verdicts), { output: z.object({ fine: z.boolean() }), into }),
      );
      addRetryEdges(builder, name, { failed: END, sendBack: "titles", ...routes });
      return self;
    },
    review(name, routes) {
      builder.addNode(name, reviewNode({ after: "titles" }));
      addOutcomeEdges(builder, name, { failed: END, ...routes });
      return self;
    },
    start(...names) {
      for (const name of names) builder.addEdge(START, name);
      return self;
    },
    compile: (options) => builder.compile({ checkpointer: new MemorySaver(), ...options }),
    async run() {
      await self.compile().invoke({}, thread);
      return self;
    },
  };
  return self;
}

async function decide(graph, decisions) {
  const { tasks } = await graph.getState(thread);
  const answers = tasks.flatMap(({ name, interrupts }) =>
    interrupts.map(({ id, value }) => [id, { ...decisions[name], visit: value.visit }]),
  );
  return graph.invoke(new Command({ resume: Object.fromEntries(answers) }), thread);
}

const IN_A_ROW = "Put them in a row";
const DEFER = 'addNode("print", action, { defer: true })';

describe.each([{}, { defer: true }])("after parallel critics, a node with %j", (options) => {
  const judged = (titles, ok = ["a", "b"]) =>
    press()
      .writer("title", titles, { ok, failed: "sorry" })
      .plain("print", [], options)
      .plain("sorry")
      .start("titles");

  test("runs once, on the value that all passed, however often the graph is compiled", async () => {
    const book = judged(["x", "y", "z"]).critic("a", "print", "x").critic("b", "print", "y");
    book.compile();
    const state = await book.compile().invoke({}, thread);
    expect([book.saw("print"), Object.keys(state)]).toEqual([["z"], ["title", "guards"]]);
  });

  test("does not run when the writer is exhausted", async () => {
    const { saw } = await judged(["x"]).critic("a", "print", "x").critic("b", "print").run();
    expect([saw("print"), saw("sorry")]).toEqual([[], ["x"]]);
  });

  test.each([
    ["passes", [BAD, BAD, true], ["x"]],
    ["sends back", [BAD, false, true], ["y"]],
    ["fails", [BAD], []],
  ])("waits for a critic that retries and then %s", async (_, verdicts, expected) => {
    const book = judged(["x", "y"])
      .guardedCritic("a", [...verdicts], { ok: "print" })
      .critic("b", "print");
    expect((await book.run()).saw("print")).toEqual(expected);
  });

  test("a critic's retry is dropped with the value that it was judging", async () => {
    const { saw } = await judged(["x", "y"])
      .guardedCritic("a", [BAD, false, true], { ok: "print" })
      .critic("b", "print", "x")
      .run();
    expect([saw("b"), saw("print")]).toEqual([["x", "y", "y"], ["y"]]);
  });

  test.runIf(has.errorHandler)(
    "does not run when a critic that passed an earlier value throws under an errorHandler",
    async () => {
      const book = judged(["x", "y"])
        .plain("a", [], { errorHandler: () => ({}) }, ({ title }) => {
          if (title === "y") throw new Error("503");
          return {};
        })
        .critic("b", "print", "x");
      addOutcomeEdges(book.builder, "a", { ok: "print", sendBack: "titles" });
      await book.run();
      expect([book.saw("a"), book.saw("print")]).toEqual([["x", "y"], []]);
    },
  );

  test.runIf(has.errorHandler).each([
    ["throws", {}, () => Promise.reject(new Error("503"))],
    ["times out", { timeout: 200 }, () => new Promise(() => {})],
  ])("does not run again when the same value returns to a critic that %s", async (_, limit, fail) => {
    const book = judged(["x"], "tidy").plain("tidy", ["a", "b"]).critic("b", "print");
    book.plain("a", [], { ...limit, errorHandler: () => ({}) }, () =>
      book.saw("print").length ? fail() : {},
    );
    addOutcomeEdges(book.builder, "a", { ok: "print", sendBack: "titles" });
    book.builder.addEdge("print", "tidy");
    await book.run();
    expect([book.saw("a"), book.saw("print")]).toEqual([["x", "x"], ["x"]]);
  });

  test("is still due after updateState in a pause before it", async () => {
    const book = judged(["x"]).critic("a", "print").critic("b", "print");
    const graph = book.compile({ interruptBefore: ["print"] });
    await graph.invoke({}, thread);
    await graph.updateState(thread, { cover: "mine" }, "a_and_b_passed");
    await graph.invoke(null, thread);
    expect(book.saw("print")).toEqual(["x+mine"]);
  });

  test("runs once in each turn, through a pause", async () => {
    const book = judged(["x", "y"])
      .guardedCritic("a", [BAD, true, BAD, true], { ok: "print" })
      .critic("b", "print");
    const graph = book.compile({ interruptBefore: ["a_retry"] });
    const printed = [];
    for (const input of [{}, null, {}, null]) {
      await graph.invoke(input, thread);
      printed.push(book.saw("print").join());
    }
    expect(printed).toEqual(["", "x", "x", "x,y"]);
  });

  test("is reached by a choose that the critics share", async () => {
    const ok = {
      to: ["print"],
      choose: ({ title }) => [1, 2].map((cover) => new Send("print", { title, cover })),
    };
    const { saw } = await judged(["x", "y"]).critic("a", ok, "x").critic("b", ok).run();
    expect(saw("print")).toEqual(["y+1", "y+2"]);
  });

  test("runs once when a plain node starts the critics", async () => {
    const book = judged(["x", "y"], "tidy")
      .plain("tidy", ["a", "b"])
      .critic("a", "print", "x")
      .critic("b", "print");
    expect((await book.run()).saw("print")).toEqual(["y"]);
  });

  test.each(
    Object.entries({
      "different ok routes": (book) => book.critic("a", "print").critic("b", END),
      "a review beside a critic": (book) => book.review("a", { ok: "print" }).critic("b", "print"),
      "two reviews": (book) => book.review("a", { ok: "print" }).review("b", { ok: "print" }),
      "a review beside a plain node": (book) => book.review("a", { ok: END }).plain("b", "print"),
      "a critic beside a plain node": (book) => book.critic("a", END).plain("b", "print"),
      "a critic further along": (book) => book.plain("a", "c").critic("c", "print").critic("b", "print"),
      "a failed route to it": (book) =>
        book.guardedCritic("a", [true], { ok: "print", failed: "print" }).critic("b", "print"),
      "a critic with retryVia": (book) =>
        book.plain("c").guardedCritic("a", [true], { ok: "print", retryVia: "c" }).critic("b", "print"),
      "a critic that can start alone": (book) =>
        book.critic("a", "print").critic("b", "print").builder.addEdge("sorry", "a"),
    }),
  )("is refused with %s", (_, arrange) => {
    const book = judged(["x"]);
    arrange(book);
    expect(book.compile).toThrow(IN_A_ROW);
  });

  test("is refused when choose names both critics, and runs when it names one", async () => {
    const choosing = (names) =>
      judged(["x"], { to: ["a", "b"], choose: () => names })
        .critic("a", "print")
        .critic("b", "print");
    const book = choosing(["a", "b"]);
    await expect(book.run()).rejects.toThrow(IN_A_ROW);
    expect([book.saw("a"), (await choosing(["a"]).run()).saw("print")]).toEqual([[], ["x"]]);
  });

  test.each([
    ["approve", ["y"]],
    ["reject", []],
  ])(
    "follows a review in a row after them, which is told to %s after updateState",
    async (type, expected) => {
      const book = judged(["x", "y"]).critic("a", "c", "x").critic("b", "c").review("c", { ok: "print" });
      const graph = book.compile();
      await graph.invoke({}, thread);
      await graph.updateState(thread, { cover: "" });
      await graph.invoke(null, thread);
      await decide(graph, { c: { type } });
      expect(book.saw("print")).toEqual(expected);
    },
  );
});

describe("a node where branches meet", () => {
  const both = ["titles", "covers"];
  const uneven = (options, routes = {}, covers = [BAD, BAD, "c"]) =>
    press()
      .writer("title", ["t"], { ok: "print", ...routes })
      .writer("cover", covers, { ok: "print", ...routes })
      .plain("print", [], options);
  const planning = (book, ok) => book.writer("plan", ["p"], { ok }, { into: () => ({}) }).start("plans");
  const certain = Object.entries({
    "static edges": (book) => book.start(...both),
    "an ok list": (book) => planning(book, both),
  });
  const chosen = Object.entries({
    "a router": (book) => book.builder.addConditionalEdges(START, () => both, both),
    "a router without a path map": (book) => book.builder.addConditionalEdges(START, () => both),
    "a router beside an edge": (book) =>
      book.start("titles").builder.addConditionalEdges(START, () => "covers"),
    "a Command": (book) =>
      book.plain("fork", [], { ends: both }, () => new Command({ goto: both })).start("fork"),
    "a Command beside a router": (book) =>
      book
        .plain("fork", [], {}, () => new Command({ goto: "titles" }))
        .start("fork")
        .builder.addConditionalEdges("fork", () => "covers"),
    choose: (book) => planning(book, { to: both, choose: () => both }),
  });

  test.each([...certain, ...chosen])("runs once if it is deferred, after %s", async (_, begin) => {
    const book = uneven({ defer: true });
    begin(book);
    expect((await book.run()).saw("print")).toEqual(["t+c"]);
  });

  test.each(certain)("is otherwise refused by compile(), after %s", (_, begin) => {
    const book = uneven();
    begin(book);
    expect(book.compile).toThrow(DEFER);
  });

  test.each(chosen)("is otherwise refused before a branch runs, after %s", async (_, begin) => {
    const book = uneven();
    begin(book);
    const graph = book.compile();
    await expect(graph.invoke({}, thread)).rejects.toThrow(DEFER);
    const { title, cover } = (await graph.getState(thread)).values;
    expect([title, cover]).toEqual([undefined, undefined]);
  });

  test("can be deferred after a choose was refused, and the thread resumed", async () => {
    const checkpointer = new MemorySaver();
    const [before, after] = [uneven(), uneven({ defer: true })].map((book) =>
      planning(book, { to: both, choose: () => both }),
    );
    await expect(before.compile({ checkpointer }).invoke({}, thread)).rejects.toThrow(DEFER);
    await after.compile({ checkpointer }).invoke(null, thread);
    expect(after.saw("print")).toEqual(["t+c"]);
  });

  test.each([["titles"], ["p"], ["tidy"], ["q"]])(
    "is the one to defer in a loop back to %s",
    async (again) => {
      const looping = (options) => {
        const book = press()
          .plain("p", "titles")
          .writer("title", [BAD, "t"], { ok: "tidy" })
          .plain("tidy", "print")
          .plain("q", "print")
          .plain("print", [], options)
          .start("p", "q");
        book.builder.addConditionalEdges("print", () => (book.saw("print").length < 2 ? again : END), [
          again,
          END,
        ]);
        return book;
      };
      expect(looping().compile).toThrow(DEFER);
      expect((await looping({ defer: true }).run()).saw("print")).toEqual(["t", "t"]);
    },
  );

  test("must be deferred when it also starts the branches", async () => {
    const supervised = (options) => {
      const book = uneven(options).start("print");
      book.builder.addConditionalEdges("print", ({ title }) => (title ? END : both), [...both, END]);
      return book.run();
    };
    await expect(supervised()).rejects.toThrow(DEFER);
    expect((await supervised({ defer: true })).saw("print")).toEqual(["", "t+c"]);
  });

  test("runs once when deferred, after parallel critics and another branch", async () => {
    const { saw } = await press()
      .writer("title", ["x", "y"], { ok: ["a", "b"] })
      .critic("a", "print", "x")
      .critic("b", "print")
      .writer("cover", ["c"], { ok: "print" })
      .plain("print", [], { defer: true })
      .start(...both)
      .run();
    expect(saw("print")).toEqual(["y+c"]);
  });

  test("need not be deferred if only one branch is taken", async () => {
    const book = uneven();
    book.builder.addConditionalEdges(START, () => "titles", both);
    expect((await book.run()).steps("print")).toEqual([2]);
  });

  test("may be a barrier, which updateState can fill", async () => {
    const book = press()
      .writer("title", [BAD, "t"], { ok: "tidy" })
      .plain("tidy")
      .chain(["p", "q", "r"], "ask")
      .plain("ask", [], {}, () => interrupt("?"))
      .plain("print")
      .start("titles", "p");
    book.builder.addEdge(["tidy", "ask"], "print");
    const graph = book.compile();
    await graph.invoke({}, thread);
    await graph.updateState(thread, { cover: "mine" }, "ask");
    await graph.invoke(null, thread);
    expect(book.saw("print")).toEqual(["t+mine"]);
  });

  test("runs for each branch as their failed route", async () => {
    const routes = { ok: END, failed: "sorry" };
    const { steps } = await press()
      .writer("title", [BAD], routes, { maxAttempts: 1 })
      .writer("cover", [BAD], routes)
      .plain("sorry")
      .start(...both)
      .run();
    expect(steps("sorry")).toEqual([2, 4]);
  });

  test("is left to LangGraph where only plain branches meet, with a critic after them", async () => {
    const { steps } = await press()
      .writer("title", ["t"], { ok: ["p", "q"] })
      .plain("p", "a")
      .plain("q", "a")
      .critic("a", "print")
      .plain("print")
      .start("titles")
      .run();
    expect(steps("print")).toEqual([4]);
  });
});

test("neither a writer nor its parallel critics wait for a branch that polls for their work", async () => {
  const book = press()
    .writer("title", ["t"], { ok: ["a", "b"] })
    .critic("a", "print")
    .critic("b", "print")
    .plain("print", [], {}, () => ({ cover: "done" }))
    .plain("poll")
    .start("titles", "poll");
  book.builder.addConditionalEdges("poll", ({ cover }) => (cover ? END : "poll"));
  expect((await book.run()).steps("print")).toEqual([4]);
});

test("a plain critic is told which routes it has", () => {
  const { builder } = press().writer("title", ["t"], { ok: "a" }).plain("a");
  expect(() => addOutcomeEdges(builder, "a", { ok: END, failed: END, sendBack: "titles" })).toThrow(
    "Its routes are ok, sendBack.",
  );
});
