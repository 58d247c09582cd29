import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { z } from "zod";
import type { Issue } from "#core";
import {
  compileContract,
  type CompiledContract,
  isPlainObject,
  isSchemaOrContract,
  type ListSource,
  makePlan,
  once,
  type Plan,
  type Redact,
  type SchemaResult,
  withOutput,
} from "#engine";
import { findLiveShapes } from "../state/storable.js";
import type { Version } from "../state/visit.js";
import type { Relay } from "../stream/relay.js";
import type { TurnRules } from "../tools/evaluate-turn.js";
import type {
  GuardedNodeOptions,
  IntoFunction,
  NodeFunction,
  OutputFunction,
  UntypedContext,
} from "./options.js";

const DEFINITION = Symbol.for("guarded-node.definition");

/** What `guardedNode` was given. Edges and test helpers find it on the wrapped function. */
export interface Definition {
  readonly fn: NodeFunction<unknown>;
  readonly options: GuardedNodeOptions<unknown, unknown, unknown, UntypedContext, ListSource> & {
    readonly into?: string | IntoFunction<unknown, unknown, unknown> | undefined;
  };
  readonly plan: Plan<unknown>;
  /** For a function that gives a model's turn, which may call tools. `plan.output` is then for its answer. */
  readonly turn?: TurnRules;
  /** For a function whose tool calls stay out of streams until they are accepted. */
  readonly relay?: () => Relay;
}

const NODE_OPTIONS = ["name", "onFail", "into", "key", "redact", "version", "catchErrors"];
/** Stands in `plan` for a contract that is chosen for each run. */
const NOT_YET_CHOSEN = z.any();

/** `owner` is the function that was given the options. */
export function defineNode(
  fn: Definition["fn"],
  options: Definition["options"],
  owner = "guardedNode",
): Definition {
  const isChosen = isChooser(options?.output);
  const plan = makePlan(
    owner,
    fn,
    (isChosen ? { ...options, output: NOT_YET_CHOSEN } : options) as PlanOptions,
    NODE_OPTIONS,
  );
  const { into } = options;
  if (into === "guards" || !["undefined", "string", "function"].includes(typeof into)) {
    throw new TypeError(
      'into must be a state key other than "guards", or a function that returns the update.',
    );
  }
  return {
    fn,
    options: { ...options, redact: checkedRedact(options.redact) },
    plan: { ...plan, output: vetOutput(plan.output, into === undefined) },
  };
}

type PlanOptions = Parameters<typeof makePlan<unknown>>[2];

/** An ArkType schema is a function too. */
function isChooser(output: unknown): output is OutputFunction<unknown, unknown, unknown> {
  return typeof output === "function" && !isSchemaOrContract(output);
}

/** The definition for one run, with the contract that its `output` function picks. */
export async function withChosenOutput(
  definition: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
): Promise<Definition> {
  const { options, plan } = definition;
  if (!isChooser(options.output)) return definition;
  const output = compileContract(await options.output(state, config), "What the output function returns");
  return { ...definition, plan: withOutput(plan, vetOutput(output, options.into === undefined)) };
}

function checkedRedact(redact: unknown): Redact | undefined {
  const rule =
    'redact must be a function from text to text, such as (text) => text.replace(SECRET, "[secret]")';
  if (redact === undefined) return undefined;
  if (typeof redact !== "function") throw new TypeError(`${rule}.`);
  return (text) => {
    const shown: unknown = redact(text);
    if (typeof shown === "string") return shown;
    throw new TypeError(`${rule}. It returned ${shown instanceof Promise ? "a promise" : typeof shown}.`);
  };
}

export function tagNode<Node extends object>(definition: Definition, node: Node): Node {
  return Object.assign(node, { [DEFINITION]: definition });
}

export function definitionOf(node: unknown): Definition | undefined {
  return (node as { [DEFINITION]?: Definition } | undefined)?.[DEFINITION];
}

/** What the node's rules get, worked out when the first of them needs it. */
export function contextOf(
  { options }: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
): () => unknown {
  return once(() => (options.context ? options.context(state, config) : state));
}

export async function versionOf(
  { options }: Definition,
  state: unknown,
  config: LangGraphRunnableConfig,
): Promise<Version | undefined> {
  if (!options.version) return undefined;
  const version: unknown = await options.version(state, config);
  if (typeof version === "string" || Number.isFinite(version)) return version as Version;
  throw new TypeError(
    `version must return a string or a number, not ${String(version)}. For a date, use toISOString().`,
  );
}

/** Adds to the schema what a value must be to enter a graph's state. */
function vetOutput<T>(contract: CompiledContract<T>, isUpdate: boolean): CompiledContract<T> {
  const { target } = contract;
  const allowsArgs = once(() => target.namesKey("args"));
  // In the reply too, not only in the value: what the schema drops is still in the model's message.
  const findIn = (value: unknown): Issue[] | undefined => {
    const issues = findLiveShapes(value, allowsArgs());
    return issues.length > 0 ? issues : undefined;
  };
  const vet = (fit: SchemaResult<T>): SchemaResult<T> => {
    const narrowed = isUpdate && fit.ok ? keepNamedKeys(fit, contract) : fit;
    const issues = narrowed.ok ? (findIn(fit.aligned) ?? findIn(narrowed.value) ?? []) : [];
    return issues.length > 0 ? { ok: false, issues, repairs: fit.repairs, aligned: fit.aligned } : narrowed;
  };
  return {
    ...contract,
    target: Object.create(target, {
      fit: {
        value: (...args: Parameters<typeof target.fit>) => {
          const fit = target.fit(...args);
          return fit instanceof Promise ? fit.then(vet) : vet(fit);
        },
      },
    }),
  };
}

/** A loose schema lets any key through, and in an update each key is a channel. */
function keepNamedKeys<T>(
  fit: SchemaResult<T> & { ok: true },
  { target, unknownKeys }: CompiledContract<T>,
): SchemaResult<T> {
  const { value, aligned, repairs } = fit;
  const named = target.keys;
  if (!isPlainObject(value) || !named?.size) {
    throw new TypeError(
      "Without `into` the value is the state update, so the output schema must be an object that names its keys. " +
        "Give `into`: a state key, or a function that returns the update.",
    );
  }
  // A key that a transform has added is the application's.
  const unnamed = new Set(
    Object.keys(value).filter((key) => !named.has(key) && Object.hasOwn(Object(aligned), key)),
  );
  if (unnamed.size === 0) return fit;
  const issues = Array.from(
    unnamed,
    (key): Issue => ({ code: "unknown-key", path: [key], message: "unknown key" }),
  );
  if (unknownKeys === "reject") return { ok: false, issues, repairs, aligned };
  const kept = Object.fromEntries(Object.entries(value).filter(([key]) => !unnamed.has(key)));
  return { ...fit, value: kept as T, warnings: [...fit.warnings, ...issues] };
}
