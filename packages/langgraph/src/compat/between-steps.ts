// LangGraph has no public hook between steps. This one edits the writes of a finished step before they are
// applied, so triggers keep their types, and nothing is added to the drawing, the stream or the step count.
import { Annotation, Send } from "@langchain/langgraph";
import type { Builder } from "../langgraph-internals.js";
import type { Guards } from "../state/visit.js";

/** An edge that a task has followed, whose node has yet to run. */
export interface Trigger {
  readonly to: string;
  readonly channel: string;
  readonly value: unknown;
  readonly isSend: boolean;
}

export interface FinishedTask {
  readonly node: string;
  readonly triggers: readonly Trigger[];
  /** The visits that it wrote. */
  readonly guards: Guards;
}

export interface Step<Memory> {
  readonly tasks: readonly FinishedTask[];
  readonly memory: Memory | undefined;
  /** The visits as the step began. */
  readonly guards: Guards | undefined;
  /** Deferred nodes that an earlier step has triggered. */
  readonly deferred: readonly string[];
  /** Those that would start their node. A barrier needs all its sources. */
  effective<T extends Trigger>(triggers: readonly T[]): T[];
}

export interface NextStep<Memory> {
  /** Take the place of the tasks' own. */
  readonly triggers: readonly Trigger[];
  /** Checkpointed, and given back after the next step. */
  readonly memory: Memory | undefined;
  /** Written beside the tasks' visits. */
  readonly guards?: Guards | undefined;
}

type Write = [channel: string, value: unknown];
type Schedule<Memory> = (step: Step<Memory>) => NextStep<Memory>;

interface Channel {
  readonly lc_graph_name: string;
  checkpoint(): unknown;
  fromCheckpoint(checkpoint: unknown): Channel;
  update(values: unknown[]): boolean;
  finish(): boolean;
  isAvailable(): boolean;
  get(): unknown;
}

interface Loop {
  readonly tasks: Record<string, { readonly name: string; writes: Write[] }>;
  readonly channels: Record<string, Channel>;
  tick(params: unknown): Promise<boolean>;
}

interface Compiled {
  readonly channels: Record<string, unknown>;
  _runLoop(run: { loop: Loop }): Promise<void>;
  withConfig(config: unknown): Compiled;
}

/** A stored name. The channel is no part of the state. */
const MEMORY = "__guarded_node_joins__";
const SENDS = "__pregel_tasks";

/** Lets a schedule, made when the graph is compiled, say which edges fire after each step. */
export function betweenSteps<Memory extends { readonly held: readonly Trigger[] }>(
  builder: Builder,
  makeSchedule: () => Schedule<Memory> | undefined,
): void {
  const compile = builder.compile.bind(builder);
  builder.compile = (options) => {
    const compiled = compile(options) as Compiled;
    const schedule = makeSchedule();
    if (!schedule) return compiled;
    compiled.channels[MEMORY] = Annotation();
    const deferred = Object.keys(builder.nodes).filter((name) => builder.nodes[name]?.defer);
    const amend = (graph: Compiled): Compiled => {
      const runLoop = graph._runLoop.bind(graph);
      const withConfig = graph.withConfig.bind(graph);
      graph.withConfig = (config) => amend(withConfig(config));
      graph._runLoop = (run) => {
        scheduleLoop(run.loop, schedule, deferred);
        return runLoop(run);
      };
      return graph;
    };
    return amend(compiled);
  };
}

function scheduleLoop<Memory extends { readonly held: readonly Trigger[] }>(
  loop: Loop,
  schedule: Schedule<Memory>,
  deferred: readonly string[],
): void {
  const stored = loop.channels[MEMORY];
  let memory = ((stored?.isAvailable() && stored.get()) || undefined) as Memory | undefined;
  const tick = loop.tick.bind(loop);
  loop.tick = (params) => {
    const tasks = Object.values(loop.tasks);
    const [first] = tasks;
    if (!first || tasks.some(({ writes }) => writes.length === 0)) return tick(params);
    const writtenBy = new Map<unknown, Write[]>();
    const finished = tasks.map((task): FinishedTask => {
      const triggers = task.writes.flatMap(toTrigger);
      const visits = task.writes.flatMap(([channel, value]) => (channel === "guards" ? [value] : []));
      // A task without writes counts as unfinished.
      task.writes = [["__no_writes__", null], ...task.writes.filter((write) => !toTrigger(write).length)];
      for (const { value, isSend } of triggers) if (isSend) writtenBy.set(value, task.writes);
      return { node: task.name, triggers, guards: Object.assign({}, ...visits) };
    });
    const next = schedule({
      tasks: finished,
      guards: loop.channels.guards?.get() as Guards | undefined,
      memory,
      deferred: deferred.filter((name) => isParked(loop.channels[`branch:to:${name}`])),
      effective: (triggers) => triggers.filter((trigger) => wouldStart(trigger, triggers, loop)),
    });
    // Sends run in the order of the tasks that wrote them.
    for (const trigger of next.triggers)
      (writtenBy.get(trigger.value) ?? first.writes).push(toWrite(trigger));
    if (next.guards) first.writes.push(["guards", next.guards]);
    if (memory ?? next.memory) {
      const held = next.memory?.held.map((trigger) => withoutUntracked(trigger, loop));
      first.writes.push([MEMORY, next.memory ? { ...next.memory, held } : null]);
    }
    memory = next.memory;
    return tick(params);
  };
}

function toTrigger([channel, value]: Write): Trigger[] {
  if (channel === SENDS) return [{ to: (value as Send).node, channel, value, isSend: true }];
  // A node's name holds no colon.
  const to = /^(?:branch:to|join:[^:]+):([^:]+)$/.exec(channel)?.[1];
  return to === undefined ? [] : [{ to, channel, value, isSend: false }];
}

function toWrite({ channel, value, isSend }: Trigger): Write {
  if (!isSend || value instanceof Send) return [channel, value];
  const { node, args, ...options } = value as Send;
  return [channel, Object.assign(new Send(node, args), options)];
}

function isParked(channel: Channel | undefined): boolean {
  return channel !== undefined && !channel.isAvailable() && channel.checkpoint() !== undefined;
}

function wouldStart({ channel: name }: Trigger, triggers: readonly Trigger[], { channels }: Loop): boolean {
  const barrier = channels[name];
  if (!name.startsWith("join:") || !barrier) return barrier !== undefined || name === SENDS;
  // One that has just fired begins again.
  const trial = barrier.fromCheckpoint(barrier.isAvailable() ? undefined : barrier.checkpoint());
  trial.update(triggers.filter(({ channel }) => channel === name).map(({ value }) => value));
  trial.finish();
  return trial.isAvailable();
}

/** As LangGraph does when it stores a `Send`. */
function withoutUntracked(trigger: Trigger, { channels }: Loop): Trigger {
  if (!trigger.isSend) return trigger;
  const { node, args, timeout } = trigger.value as Send;
  const entries = Object.entries(Object(args) as object);
  const tracked = entries.filter(([key]) => channels[key]?.lc_graph_name !== "UntrackedValue");
  const kept: unknown = tracked.length < entries.length ? Object.fromEntries(tracked) : args;
  return { ...trigger, value: { node, args: kept, timeout } };
}
