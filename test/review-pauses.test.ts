// A decision answers one pause, about one value.
import { readFileSync } from "node:fs";
import { Annotation, Command, END, MemorySaver, MessagesAnnotation, StateSchema } from "@langchain/langgraph";
import { addOutcomeEdges, GuardsAnnotation, GuardsValue, reviewNode, sendBack } from "guarded-node";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { has } from "./support/features.js";
import { thread } from "./support/graphs.js";
import { Refund, reviewGraph } from "./support/review-graph.js";

const FIVE = '{"amount": 5}';
const stateWith = (channels) =>
  Annotation.Root({
    amount: Annotation(),
    note: Annotation(),
    refund: Annotation(),
    ...channels,
    ...GuardsAnnotation.spec,
  });

function session(setup) {
  const { graph, handedOn } = reviewGraph(setup);
  const run = async (input, config = thread()) =>
    (await graph.invoke(input, config)).__interrupt__?.[0].value;
  const decide = (decision) => run(new Command({ resume: decision }));
  return {
    graph,
    handedOn,
    run,
    decide,
    approve: ({ visit }) => decide({ type: "approve", visit }),
    edit: (values) => graph.updateState(thread(), values),
  };
}
const codesOf = (request) => request.issues.map(({ code }) => code);

describe("a second copy of a decision", () => {
  test.each([
    { type: "approve" },
    { type: "value", value: { amount: 7 } },
    { type: "retry" },
    { type: "answer", answer: "yes" },
    { type: "reject" },
  ])("does nothing at the next pause, whose own decision still stands: $type", async (kind) => {
    const { run, decide, approve, handedOn } = session({ replies: [FIVE, '{"amount": 9}'] });
    const decision = { ...kind, visit: (await run({})).visit };
    const next = (await decide(decision)) ?? (await run({}));
    const before = handedOn.length;
    const again = await decide(decision);
    expect({ ...again, issues: codesOf(again) }).toEqual({ ...next, issues: ["other-visit"] });
    expect(handedOn).toHaveLength(before);
    await approve(next);
    expect(handedOn.at(-1).refund).toEqual({ amount: 9 });
  });

  test("does not answer another person's review of the same value", async () => {
    const extend = (builder) =>
      addOutcomeEdges(builder.addNode("next", reviewNode({ after: "propose" })), "next", {
        ok: "use",
        failed: END,
      });
    const { run, approve, handedOn } = session({ replies: [FIVE], extend });
    const first = await run({});
    const second = await approve(first);
    await approve(first);
    expect(handedOn).toEqual([]);
    await approve(second);
    expect(handedOn).toHaveLength(1);
  });

  test("does not answer the same review when a loop brings the same visit back", async () => {
    let rounds = 0;
    const extend = (builder) =>
      builder
        .addNode("next", () => ({}))
        .addConditionalEdges("next", () => (++rounds < 2 ? "review" : "use"));
    const { run, approve, handedOn } = session({ replies: [FIVE], extend });
    const first = await run({});
    await approve(first);
    expect([codesOf(await approve(first)), handedOn]).toEqual([["other-visit"], []]);
  });

  test("does not approve what a critic's objection has brought", async () => {
    const critic = ({ refund }) => (refund.amount === 5 ? sendBack("propose", "more") : {});
    const extend = (builder) =>
      addOutcomeEdges(builder.addNode("next", critic), "next", { ok: "use", sendBack: "propose" });
    const { run, approve, handedOn } = session({ replies: [FIVE, '{"amount": 900}'], extend });
    const first = await run({});
    await approve(first);
    expect([(await approve(first)).value, handedOn]).toEqual(['{"amount":900}', []]);
  });

  test("does not approve another branch of a fork", async () => {
    const { graph, run, approve, handedOn } = session({ replies: ["Hm.", FIVE, '{"amount": 900}'] });
    const first = await run({});
    for await (const { next, config } of graph.getStateHistory(thread()))
      if (next[0] === "propose_retry") await run(null, config);
    expect([(await approve(first)).value, handedOn]).toEqual(['{"amount":900}', []]);
  });
});

describe("the request shows", () => {
  const inCents = z.object({
    amount: z.number().transform((euros) => euros * 100),
    to: z.string().default("all"),
  });
  const long = `<think>${"Perhaps 20. ".repeat(300)}</think>${FIVE}`;

  test.each([["refund"], [(refund) => ({ refund })]])(
    "the value after the schema, and the reply before it: %#",
    async (into) => {
      const { run } = session({ replies: [long], options: { output: inCents, into } });
      expect(await run({})).toMatchObject({ value: '{"amount":500,"to":"all"}', reply: long });
    },
  );

  test("a field that an earlier turn has left in state", async () => {
    const options = { output: Refund.extend({ note: z.string().optional() }), into: undefined };
    const { run } = session({ replies: [FIVE], options, State: stateWith({}) });
    expect(JSON.parse((await run({ note: "old" })).value)).toEqual({ amount: 5, note: "old" });
  });

  test("what a merging reducer has kept beside the value", async () => {
    const refund = Annotation({ reducer: (held, next) => ({ ...held, ...next }) });
    const { run } = session({ replies: [FIVE], State: stateWith({ refund }) });
    expect((await run({ refund: { tip: 9 } })).value).toBe('{"tip":9,"amount":5}');
  });

  test("what was written, when redact keeps the value out of guards", async () => {
    const options = { into: (refund) => ({ refund }), redact: (text) => text.replace(/\b4321\b/g, "#") };
    const { graph, run } = session({ replies: ['{"amount": 4321}'], options });
    expect((await run({})).value).toBe('{"refund":{"amount":4321}}');
    expect(JSON.stringify((await graph.getState(thread())).values.guards)).not.toMatch(/:\s*4321/);
  });
});

describe("a value that is changed during the pause", () => {
  const merging = Annotation({ reducer: (held, next) => ({ ...held, ...next }), default: () => ({}) });
  const replacing = Annotation({ reducer: (held, next) => next ?? held });
  const places = [
    ["a key", {}, (amount) => ({ refund: { amount } })],
    ["no into", { options: { into: undefined }, State: stateWith({}) }, (amount) => ({ amount })],
    ["a merging reducer", { State: stateWith({ refund: merging }) }, (amount) => ({ refund: { amount } })],
    [
      "a replacing reducer",
      { State: stateWith({ refund: replacing }) },
      (amount) => ({ refund: { amount } }),
    ],
  ] as const;

  test.each(places)(
    "is shown again, and goes on only if the contract takes it: %s",
    async (_, setup, edited) => {
      const { run, approve, edit, handedOn } = session({ replies: [FIVE], ...setup });
      const first = await run({});
      await edit(edited(-1));
      const second = await approve(first);
      expect([second.value, codesOf(second)]).toEqual(['{"amount":-1}', ["other-visit", "value-changed"]]);
      expect([codesOf(await approve(second)), handedOn]).toEqual([["value-changed", "too-small"], []]);

      await edit(edited(6));
      await approve(await run(null));
      expect(handedOn).toMatchObject([
        { ...edited(6), guards: { propose: { attempts: [{}, { byReviewer: true }] } } },
      ]);
    },
  );

  test.each([
    ["an into function", { options: { into: (refund) => ({ refund }) } }],
    [
      "one with a reducer",
      { options: { into: (refund) => ({ refund }) }, State: stateWith({ refund: merging }) },
    ],
    ["a transform", { options: { output: Refund.transform(({ amount }) => ({ amount: amount * 100 })) } }],
  ])("must be supplied when state cannot be read as a reply: %s", async (_, setup) => {
    const { run, approve, decide, edit, handedOn } = session({ replies: [FIVE], ...setup });
    await run({});
    await edit({ refund: { amount: 900 } });
    const request = await approve(await run(null));
    expect([codesOf(request), handedOn]).toEqual([["value-changed"], []]);
    expect(request.value).toContain("900");
    await decide({ type: "value", value: { amount: 9 }, visit: request.visit });
    expect(handedOn).toHaveLength(1);
  });

  test.each([
    ["an entry that the value did not change", merging, { amount: 5, to: "al" }, { amount: 5000 }],
    ["a new entry", merging, {}, { tip: 5000 }],
    [
      "a number that a reducer picks",
      Annotation({ reducer: (a, b) => Math.max(a, b) }),
      0,
      5000,
      ({ amount }) => amount,
    ],
    [
      "a list that is replaced",
      Annotation({ reducer: (a, b) => (b.length > 0 ? b : a) }),
      [],
      [5, 5000],
      ({ amount }) => [amount],
    ],
  ])("is noticed behind a reducer: %s", async (_, refund, before, edited, pick = (value) => value) => {
    const options = { into: (value) => ({ refund: pick(value) }) };
    const { run, approve, edit, handedOn } = session({
      replies: [FIVE],
      options,
      State: stateWith({ refund }),
    });
    const request = await run({ refund: before });
    await edit({ refund: edited });
    expect([(await approve(request)).value, handedOn]).toEqual([expect.stringContaining("5000"), []]);
  });

  test("by the very command that approves is not approved", async () => {
    const { run, handedOn } = session({ replies: [FIVE] });
    const { visit } = await run({});
    await run(new Command({ resume: { type: "approve", visit }, update: { refund: { amount: 900 } } }));
    expect(handedOn).toEqual([]);
  });

  test.each([
    ["another key", {}, { note: "hello" }],
    [
      "a state schema that adds to the value",
      {
        options: { into: (refund) => ({ refund }) },
        State: new StateSchema({
          refund: Refund.extend({ id: z.string().default(() => crypto.randomUUID()) }).optional(),
          note: z.string().optional(),
          guards: GuardsValue,
        }),
      },
      { note: "hello" },
    ],
    [
      "a message after the writer's",
      {
        options: { into: (refund) => ({ refund, messages: [{ role: "assistant", content: "Five." }] }) },
        State: stateWith(MessagesAnnotation.spec),
      },
      { messages: ["Thanks."] },
    ],
  ])("is not %s", async (_, setup, values) => {
    const { run, approve, edit, handedOn } = session({ replies: [FIVE], ...setup });
    const request = await run({});
    await edit(values);
    await approve(request);
    expect(handedOn).toMatchObject([{ refund: { amount: 5 } }]);
  });
});

describe.runIf(has.flatTopics)("a review that the first release paused", () => {
  const stored = JSON.parse(
    readFileSync(new URL("fixtures/paused-reviews-v1.json", import.meta.url), "utf8"),
  );
  async function restore(name, setup) {
    const { checkpoint, metadata, pendingWrites } = stored[name];
    const checkpointer = new MemorySaver();
    const at = await checkpointer.put(
      { configurable: { thread_id: "t", checkpoint_ns: "" } },
      checkpoint,
      metadata,
    );
    for (const [task, ...write] of pendingWrites) await checkpointer.putWrites(at, [write], task);
    const restored = session({ replies: [], checkpointer, ...setup });
    return { ...restored, request: (await restored.graph.getState(thread())).tasks[0].interrupts[0].value };
  }

  test.each([
    ["accepted", {}, { type: "approve" }],
    ["accepted", { options: { into: (refund) => ({ refund }) } }, { type: "approve" }],
    ["failed", {}, { type: "value", value: FIVE }],
  ])("takes the visit that it asked for: %s %#", async (name, setup, decision) => {
    const { decide, request, handedOn } = await restore(name, setup);
    expect(codesOf(await decide(decision))).toEqual(["missing"]);
    await decide({ ...decision, visit: request.visit });
    expect(handedOn).toMatchObject([{ refund: { amount: 5 } }]);
  });

  test("takes it once, and not for a changed value", async () => {
    const extend = (builder) =>
      addOutcomeEdges(builder.addNode("next", reviewNode({ after: "propose" })), "next", {
        ok: "use",
        failed: END,
      });
    const twice = await restore("accepted", { extend });
    await twice.approve(twice.request);
    await twice.approve(twice.request);
    const edited = await restore("accepted", {});
    await edited.edit({ refund: { amount: 900 } });
    await edited.approve(edited.request);
    expect([twice.handedOn, edited.handedOn]).toEqual([[], []]);
  });
});
