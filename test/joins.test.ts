import {
  Annotation,
  Command,
  END,
  interrupt,
  MemorySaver,
  Send,
  START,
  StateGraph,
  StateSchema,
  UntrackedValue,
} from "@langchain/langgraph";
import {
  addOutcomeEdges,
  addRetryEdges,
  GuardsAnnotation,
  GuardsValue,
  guardedNode,
  reviewNode,
  sendBack,
} from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const State = Annotation.Root({ title: Annotation(), cover: Annotation(), ...GuardsAnnotation.spec });
const thread = { configurable: { thread_id: "1" } };
const BAD = null;

/** Builds a graph in few words, and logs what each plain node saw, and in which step. */
function press(schema = State) {
  const builder = new StateGraph(schema);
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

describe.each([{}, { defer: true }])("after parallel critics, a node with %j", (options) => {
  const judged = (titles, ok = ["a", "b"]) =>
    press()
      .writer("title", titles, { ok, failed: "sorry" })
      .plain("print", [], options)
      .plain("sorry")
      .start("titles");

  test("runs once, on the value that all passed", async () => {
    const { saw } = await judged(["x", "y", "z"]).critic("a", "print", "x").critic("b", "print", "y").run();
    expect(saw("print")).toEqual(["z"]);
  });

  test("does not run when the writer is exhausted", async () => {
    const { saw } = await judged(["x"]).critic("a", "print", "x").critic("b", "print").run();
    expect([saw("print"), saw("sorry")]).toEqual([[], ["x"]]);
  });

  test.each([
    ["passes", [BAD, BAD, true], ["x"]],
    ["sends back", [BAD, false, true], ["y"]],
    ["fails", [BAD], []],
  ])(
    "waits for a critic that retries and then %s, wherever the others lead",
    async (_, verdicts, expected) => {
      const { saw } = await judged(["x", "y"])
        .guardedCritic("a", [...verdicts], { ok: "file" })
        .critic("b", "print")
        .plain("file")
        .run();
      expect([saw("print"), saw("file")]).toEqual([expected, expected]);
    },
  );

  test("a critic's retry is dropped with the value that it was judging", async () => {
    const { saw } = await judged(["x", "y"])
      .guardedCritic("a", [BAD, false, true], { ok: "print" })
      .critic("b", "print", "x")
      .run();
    expect([saw("b"), saw("print")]).toEqual([["x", "y", "y"], ["y"]]);
  });

  test("runs without a failed critic whose failed route leads to it", async () => {
    const { saw } = await judged(["x"])
      .guardedCritic("a", [BAD], { ok: "print", failed: "print" })
      .critic("b", "file")
      .plain("file")
      .run();
    expect([saw("print"), saw("file")]).toEqual([["x"], ["x"]]);
  });

  test("waits for a critic that is further along its branch", async () => {
    const { saw } = await judged(["x", "y"])
      .chain(["a", "a2"], "late")
      .critic("late", END, "x")
      .critic("b", "print")
      .run();
    expect(saw("print")).toEqual(["y"]);
  });

  test("waits for a critic that is itself a join", async () => {
    const book = judged(["x", "y"], ["a", "b", "c"])
      .critic("a", "b")
      .critic("b", END, "x")
      .critic("c", "print");
    expect((await book.run()).saw("print")).toEqual(["y"]);
  });

  test("runs once after a critic that two plain branches lead to", async () => {
    const book = judged(["x"]).plain("a", "b").critic("b", "print");
    await book.run();
    expect([book.saw("b"), book.saw("print")]).toEqual([["x"], ["x"]]);
  });

  test("follows a plain node beside the critic only on the value that passed", async () => {
    const { saw } = await judged(["x", "y"]).critic("a", END, "x").plain("b", "print").run();
    expect([saw("b"), saw("print")]).toEqual([["x", "y"], ["y"]]);
  });

  test.each([
    ["replaced", ["x", "y"], ["y+c"]],
    ["never replaced", ["x"], []],
  ])("that another branch leads to sees no value that was sent back and %s", async (_, titles, expected) => {
    for (const names of [["p"], "pqrstuvw".split("")]) {
      const { saw } = await judged([...titles], "a")
        .critic("a", "print", "x")
        .chain(names, "covers")
        .writer("cover", ["c"], { ok: "print" })
        .start("p")
        .run();
      expect(saw("print")).toEqual(expected);
    }
  });

  test("does not run on an approved value that a critic sent back", async () => {
    const book = judged(["x", "y"]).review("a", { ok: "print" }).critic("b", "print", "x");
    const graph = book.compile();
    await graph.invoke({}, thread);
    await decide(graph, { a: { type: "approve" } });
    expect(book.saw("print")).toEqual([]);
    await decide(graph, { a: { type: "approve" } });
    expect(book.saw("print")).toEqual(["y"]);
  });

  test.each([
    ["reject", "approve"],
    ["reject", "retry"],
    ["retry", "reject"],
  ])("does not run when two reviews say %s and %s", async (a, b) => {
    const routes = { ok: "print", denied: "sorry" };
    const book = judged(["x", "y"]).review("a", routes).review("b", routes);
    const graph = book.compile();
    await graph.invoke({}, thread);
    const { guards } = await decide(graph, { a: { type: a }, b: { type: b } });
    expect([guards.titles.status, book.saw("print"), book.saw("sorry")]).toEqual(["denied", [], ["x"]]);
  });
});

describe("a node where branches meet", () => {
  const both = ["titles", "covers"];
  const uneven = (routes = {}, covers = [BAD, BAD, "c"]) =>
    press()
      .writer("title", ["t"], { ok: "print", ...routes })
      .writer("cover", covers, { ok: "print", ...routes });

  test.each(
    Object.entries({
      "static edges": (book) => book.start(...both),
      "a router": (book) => book.builder.addConditionalEdges(START, () => both, both),
      "a router without a path map": (book) => book.builder.addConditionalEdges(START, () => both),
      "a Command": (book) =>
        book.plain("fork", [], { ends: both }, () => new Command({ goto: both })).start("fork"),
      "an ok list": (book) => book.writer("plan", ["p"], { ok: both }, { into: () => ({}) }).start("plans"),
      choose: (book) =>
        book
          .writer("plan", ["p"], { ok: { to: both, choose: () => both } }, { into: () => ({}) })
          .start("plans"),
      Sends: (book) =>
        book
          .plain("a", "titles")
          .plain("b", "covers")
          .builder.addConditionalEdges(START, () => [new Send("a", {}), new Send("b", {})], ["a", "b"]),
    }),
  )("runs once, after all the branches begun by %s", async (_, begin) => {
    const book = uneven().plain("print");
    begin(book);
    expect((await book.run()).saw("print")).toEqual(["t+c"]);
  });

  test.each([[["p"]], ["pqrst".split("")]])(
    "waits for a guarded branch and for the plain one %j",
    async (names) => {
      const { saw, steps } = await press()
        .writer("title", [BAD, "t"], { ok: "tidy" })
        .plain("tidy", "print")
        .chain(names, "print")
        .plain("print")
        .start("titles", "p")
        .run();
      expect([saw("print"), steps("print")]).toEqual([["t"], [Math.max(3, names.length) + 1]]);
    },
  );

  test("waits for a barrier or a deferred node on a branch", async () => {
    const barrier = press()
      .writer("title", ["t"], { ok: "print" })
      .plain("print")
      .plain("p")
      .chain(["q", "r"], [])
      .plain("s", "print")
      .start("titles", "p", "q");
    barrier.builder.addEdge(["p", "r"], "s");
    const deferred = press()
      .writer("title", ["t"], { ok: "print" })
      .plain("print")
      .plain("p", "print", { defer: true })
      .chain(["q", "r"], [])
      .start("titles", "p", "q");
    expect([(await barrier.run()).steps("print"), (await deferred.run()).steps("print")]).toEqual([[4], [4]]);
  });

  test("does not wait for a barrier that cannot fill", async () => {
    const book = press()
      .writer("title", ["t"], { ok: "print" })
      .plain("print")
      .plain("p")
      .plain("q")
      .plain("s", "print")
      .start("titles");
    book.builder.addConditionalEdges(START, () => "p", ["p", "q"]).addEdge(["p", "q"], "s");
    expect((await book.run()).steps("print")).toEqual([2]);
  });

  test("runs once on what there is when a branch fails", async () => {
    const { saw, steps } = await uneven({}, [BAD])
      .plain("print")
      .start(...both)
      .run();
    expect([saw("print"), steps("print")]).toEqual([["t"], [4]]);
  });

  test("runs once as the failed route of both", async () => {
    const routes = { ok: END, failed: "sorry" };
    const { steps } = await press()
      .writer("title", [BAD], routes, { maxAttempts: 1 })
      .writer("cover", [BAD], routes)
      .plain("sorry")
      .start(...both)
      .run();
    expect(steps("sorry")).toEqual([4]);
  });

  test("keeps one branch's failure when the other's value is sent back", async () => {
    const { saw } = await press()
      .writer("title", ["x", "y"], { ok: "a", failed: "sorry" })
      .critic("a", END, "x")
      .writer("cover", [BAD], { ok: END, failed: "sorry" }, { maxAttempts: 1 })
      .plain("sorry")
      .start(...both)
      .run();
    expect(saw("sorry")).toEqual(["y"]);
  });

  test.each([
    [["fork"], ["fork"]],
    [both, both],
    [both, ["covers"]],
  ])("runs once a round, from %j and back to %j", async (first, again) => {
    const book = press()
      .writer("title", ["t"], { ok: "print" })
      .writer("cover", [BAD, "c", BAD, "d"], { ok: "tidy" })
      .plain("tidy", "print")
      .plain("print")
      .start(...first);
    if (first.includes("fork")) book.plain("fork", both);
    book.builder.addConditionalEdges("print", ({ cover }) => (cover === "c" ? again : END), [...again, END]);
    expect((await book.run()).saw("print")).toEqual(["t+c", "t+d"]);
  });

  test("runs once a round when it also starts the branches", async () => {
    const book = uneven().plain("print").start("print");
    book.builder.addConditionalEdges("print", ({ title }) => (title ? END : both), [...both, END]);
    expect((await book.run()).saw("print")).toEqual(["", "t+c"]);
  });

  test("waits in a subgraph, and in a graph made by withConfig", async () => {
    const book = uneven()
      .plain("print")
      .start(...both);
    await new StateGraph(State)
      .addNode("inner", book.builder.compile().withConfig({ tags: ["inner"] }))
      .addEdge(START, "inner")
      .compile()
      .invoke({});
    expect(book.saw("print")).toEqual(["t+c"]);
  });

  test("is still due after a pause, and interruptBefore stops at it once", async () => {
    const book = uneven()
      .plain("print")
      .start(...both);
    const graph = book.compile({ interruptBefore: ["covers_retry", "print"] });
    const stops = [];
    for (let input = {}; stops.at(-1) !== ""; input = null) {
      await graph.invoke(input, thread);
      stops.push((await graph.getState(thread)).next.join());
    }
    expect([stops, book.saw("print")]).toEqual([["covers_retry", "covers_retry", "print", ""], ["t+c"]]);
  });

  test("runs once when updateState stands in for the slow branch", async () => {
    const book = uneven({ failed: "print" })
      .plain("print")
      .start(...both);
    const graph = book.compile({ interruptBefore: ["covers_retry"] });
    const { guards } = await graph.invoke({}, thread);
    await graph.updateState(
      thread,
      { cover: "mine", guards: { covers: { ...guards.covers, status: "ok" } } },
      "covers_retry",
    );
    await graph.invoke(null, thread);
    expect(book.saw("print")).toEqual(["t+mine"]);
  });

  test("runs on the other branch when a review gives up on one that never had a value", async () => {
    const book = press()
      .writer("title", [BAD], { ok: "print", failed: "a" })
      .review("a", { ok: "print" })
      .writer("cover", ["c"], { ok: "print" })
      .plain("print")
      .start(...both);
    const graph = book.compile();
    await graph.invoke({}, thread);
    await decide(graph, { a: { type: "reject" } });
    expect(book.saw("print")).toEqual(["c"]);
  });

  test("is forgotten when new input replaces the run", async () => {
    const book = uneven().plain("print").plain("other");
    book.builder.addConditionalEdges(START, ({ title }) => (title ? "other" : both), [...both, "other"]);
    const graph = book.compile({ interruptBefore: ["covers_retry"] });
    await graph.invoke({}, thread);
    await graph.invoke({}, thread);
    expect([book.saw("other"), book.saw("print")]).toEqual([["t"], []]);
  });
});

test("a Send waits for a verdict through a pause, and its untracked values are not stored", async () => {
  const book = press(
    new StateSchema({ title: z.string().optional(), secret: new UntrackedValue(), guards: GuardsValue }),
  );
  const choose = ({ title }) => [1, 2].map((cover) => new Send("print", { title, cover, secret: "hush" }));
  book
    .writer("title", ["x", "y"], { ok: ["a", "b"] })
    .guardedCritic("a", [false, BAD, true], { ok: END })
    .critic("b", { to: ["print"], choose })
    .plain("print")
    .start("titles");
  const graph = book.compile({ interruptBefore: ["a_retry"] });
  await graph.invoke({}, thread);
  const { checkpoint } = await graph.checkpointer.getTuple(thread);
  expect(checkpoint.channel_values.__guarded_node_joins__.held.map(({ value }) => value.args)).toEqual([
    { title: "y", cover: 1 },
    { title: "y", cover: 2 },
  ]);
  await graph.invoke(null, thread);
  expect(book.saw("print")).toEqual(["y+1", "y+2"]);
});

describe("nothing waits", () => {
  test("for critics in a row, which store nothing more", async () => {
    const book = press()
      .writer("title", ["x", "y"], { ok: "a" })
      .critic("a", "b")
      .critic("b", "print", "x")
      .plain("print")
      .start("titles");
    const graph = book.compile();
    await graph.invoke({}, thread);
    expect(book.steps("print")).toEqual([7]);
    expect((await graph.checkpointer.getTuple(thread)).checkpoint.channel_versions).not.toHaveProperty(
      "__guarded_node_joins__",
    );
  });

  test("for a branch that was not taken", async () => {
    const book = press()
      .writer("title", ["t"], { ok: "print" })
      .writer("cover", ["c"], { ok: "print" })
      .plain("print");
    book.builder.addConditionalEdges(START, () => "titles", ["titles", "covers"]);
    expect((await book.run()).steps("print")).toEqual([2]);
  });

  test("for a branch that leads elsewhere, which a send-back leaves alone", async () => {
    const book = press()
      .writer("title", ["x", "y"], { ok: ["a", "b"] })
      .critic("a", "print", "x")
      .critic("b", "print")
      .plain("print");
    await book
      .chain("pqrstu".split(""), "ask")
      .plain("ask", [], {}, () => interrupt("?"))
      .start("titles", "p")
      .run();
    expect([book.steps("print"), book.steps("ask")]).toEqual([[5], [7]]);
  });

  test("for a review that its own route starts beside it", async () => {
    const { saw } = await press()
      .writer("title", ["x"], { ok: "a" })
      .critic("a", ["notify", "b"])
      .plain("notify")
      .review("b", { ok: END })
      .start("titles")
      .run();
    expect(saw("notify")).toEqual(["x"]);
  });

  test("where only plain branches meet", async () => {
    const { steps } = await press()
      .writer("title", ["t"], { ok: "a" })
      .critic("a", ["p", "r"])
      .chain(["p", "q"], "print")
      .plain("r", "print")
      .plain("print")
      .start("titles")
      .run();
    expect(steps("print")).toEqual([4, 5]);
  });
});
