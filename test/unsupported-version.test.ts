// A LangGraph that lacks a private part is played by taking that part out of a running node's config.
import { Command, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { checkpointIdOf } from "../packages/langgraph/src/compat/execution-info.js";
import { channelsOf, latestResume } from "../packages/langgraph/src/compat/task.js";
import { collect, State, thread } from "./support/graphs.js";

const NAMES_VERSION = /installed version of @langchain\/langgraph\. It is tested up to version \d+\.\d+\.\d+/;
const changed = (config, parts) => ({ ...config, configurable: { ...config.configurable, ...parts } });
const graphOf = (read) =>
  new StateGraph(State)
    .addNode("node", (_, config) => ({ ended: read(config) }))
    .addEdge(START, "node")
    .compile({ checkpointer: new MemorySaver() });

describe("reading the state", () => {
  const read = (parts) =>
    graphOf((config) => channelsOf(changed(config, parts)).read("topic")).invoke(
      { topic: "waves" },
      thread(),
    );

  test("works in a graph, and finds none outside one", async () => {
    expect([(await read({})).ended, channelsOf({}), channelsOf(thread())]).toEqual([
      "waves",
      undefined,
      undefined,
    ]);
  });

  test("names the version when a task has no reader", async () => {
    await expect(read({ __pregel_read: undefined })).rejects.toThrow(NAMES_VERSION);
  });
});

describe("the step's checkpoint, without executionInfo", () => {
  const idOf = (config, parts = {}) =>
    checkpointIdOf({ ...changed(config, parts), executionInfo: undefined });

  test("is the one that the step started from, also in a subgraph", async () => {
    const inner = graphOf((config) => idOf(config)).builder.compile();
    const outer = new StateGraph(State)
      .addNode("inner", inner)
      .addEdge(START, "inner")
      .compile({ checkpointer: new MemorySaver() });
    for (const [graph, isInner] of [
      [graphOf(idOf), false],
      [outer, true],
    ] as const) {
      const { ended } = await graph.invoke({}, thread());
      const found = (await collect(graph.checkpointer.list(thread()))).find(
        ({ checkpoint }) => checkpoint.id === ended,
      );
      expect([found.metadata.step, found.config.configurable.checkpoint_ns !== ""]).toEqual([0, isInner]);
    }
  });

  test("names the version when a task has no map of checkpoints", async () => {
    const graph = graphOf((config) => idOf(config, { checkpoint_map: undefined }));
    await expect(graph.invoke({}, thread())).rejects.toThrow(NAMES_VERSION);
  });
});

describe("the latest answer to a pause", () => {
  async function answer(pad) {
    const graph = graphOf((config) =>
      latestResume(
        pad ? changed(config, { __pregel_scratchpad: pad(config.configurable.__pregel_scratchpad) }) : config,
        "?",
      ),
    );
    await graph.invoke({}, thread());
    return (await graph.invoke(new Command({ resume: "yes" }), thread())).ended;
  }

  test("is found", async () => {
    expect(await answer()).toBe("yes");
  });

  test.each([
    ["the scratchpad", () => undefined],
    ["its answers", (pad) => ({ ...pad, resume: undefined })],
    ["its counter", (pad) => ({ ...pad, interruptCounter: undefined })],
  ])("names the version without %s", async (_, pad) => {
    await expect(answer(pad)).rejects.toThrow(NAMES_VERSION);
  });
});
