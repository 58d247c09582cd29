import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { patchConfig, Runnable, type RunnableConfig } from "@langchain/core/runnables";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import {
  compileContract,
  type CompiledContract,
  instructionsFor,
  isSchemaOrContract,
  slipsFor,
} from "#engine";
import type { CallOptions } from "../compat/chat-models.js";
import { Relay } from "../stream/relay.js";
import { declarationsOf } from "../tools/tool-declarations.js";
import { checkOptions, type ModelTask, ModelVisit, taskAsNode } from "./model-visit.js";
import { type GuardedModelResult, type GuardedOutputOptions, MODEL_OPTIONS } from "./options.js";
import { type Models, Sender, toMessages } from "./send-request.js";

type Options = GuardedOutputOptions<unknown, boolean>;

const KNOWN_OPTIONS = new Map(
  [...MODEL_OPTIONS, "agree", "list", "method", "name", "strict", "includeRaw"].map((name) => [name, true]),
);

/** What a guarded model's `withStructuredOutput` gives. */
export class GuardedOutputRunnable extends Runnable<BaseLanguageModelInput, unknown> {
  override lc_namespace = ["guarded-node"];
  override name = "GuardedOutput";
  readonly #task: ModelTask;
  readonly #includesRaw: boolean;

  constructor(models: Models, schema: object, options: Options) {
    super();
    this.#task = structuredTask(models, schema, options);
    this.#includesRaw = options.includeRaw === true;
    checkOptions(this.#task, "withStructuredOutput");
  }

  invoke(input: BaseLanguageModelInput, options?: RunnableConfig): Promise<unknown> {
    return this.#call(input, options, (visit) => this.#outputOf(visit));
  }

  /** The request streams, as the bare model's does: a provider may refuse a long one that does not. */
  override async *_streamIterator(input: BaseLanguageModelInput, options?: RunnableConfig): AsyncGenerator {
    yield await this.#call(
      input,
      options,
      (visit) => this.#outputOf(visit),
      () => new Relay(undefined, true),
    );
  }

  async safe(input: BaseLanguageModelInput, options?: RunnableConfig): Promise<GuardedModelResult<unknown>> {
    let ended: ModelVisit | undefined;
    await this.#call(input, options, (visit) => {
      ended = visit;
      return visit.error ? null : visit.value();
    });
    return (ended as ModelVisit).result();
  }

  asNode(options: Parameters<typeof taskAsNode>[1]): unknown {
    return taskAsNode(this.#task, options);
  }

  #outputOf(visit: ModelVisit): unknown {
    if (!this.#includesRaw || visit.error?.status === "timeout") return visit.value();
    return { raw: visit.message ?? new AIMessage(""), parsed: visit.error ? null : visit.value() };
  }

  /** As one run with the attempts under it, as the bare model's chain is. */
  #call(
    input: BaseLanguageModelInput,
    options: RunnableConfig = {},
    outputOf: (visit: ModelVisit) => unknown,
    relay?: () => Relay,
  ): Promise<unknown> {
    const { runId: _runId, runName: _runName, ...given } = options;
    return this._callWithConfig(
      async (_input, config, run) => {
        const child = patchConfig(config, { callbacks: run?.getChild() });
        return outputOf(
          await ModelVisit.make(this.#task, toMessages(input), given as CallOptions, child, relay),
        );
      },
      input,
      options,
    );
  }
}

function structuredTask(models: Models, schema: object, options: Options): ModelTask {
  const output = outputIn(schema);
  const contract = compileContract(output, "The first argument of withStructuredOutput");
  const clientOptions = clientOptionsIn(options);
  const isPrompted = options.method === "prompt";
  const instructions = isPrompted ? instructionsFor(contract) : undefined;
  const sent = output === schema ? schemaForClient(contract, isPrompted) : schema;
  const sender = new Sender(
    models,
    isPrompted || contract.format === "text"
      ? undefined
      : (client) => client.withStructuredOutput(sent, clientOptions),
  );
  return {
    options,
    several: { list: options.list, agree: agreementOf(options, models) } as ModelTask["several"],
    output: output as ModelTask["output"],
    send: (prompt, given, runtime) =>
      sender.send(instructions ? withWords(prompt, instructions) : prompt, given, runtime),
  };
}

function agreementOf({ agree }: Options, { samples }: Models): object | undefined {
  if (typeof agree !== "object" || agree === null) return agree;
  const { with: others, ...own } = agree;
  return others === undefined ? own : { of: Math.max(samples.length, own.needed ?? 2), ...own };
}

/** LangChain also takes a tool's declaration, with the schema inside. */
function outputIn(schema: object): never {
  const isDeclaration =
    "name" in Object(schema) &&
    ("parameters" in schema || "input_schema" in schema || !isSchemaOrContract(schema));
  return ((isDeclaration && declarationsOf(schema)[0]?.schema) || schema) as never;
}

/** The schema itself where clients can convert it, so that the request is the bare model's. */
function schemaForClient({ schema, target, format }: CompiledContract<unknown>, isPrompted: boolean): object {
  const standard: object | undefined = Reflect.get(schema, "~standard");
  if (!standard || isInteropZodSchema(schema) || "jsonSchema" in standard || isPrompted || format === "text")
    return schema;
  const converted = target.toJsonSchema();
  if (typeof converted === "object") return converted;
  throw new TypeError(
    "The shape of this schema is not known. Use defineContract, and give it the `jsonSchema` option.",
  );
}

/** All that is not ours goes to the client, which ignores what it does not know. So a slip of the pen is caught here. */
function clientOptionsIn(options: Options): object {
  for (const name of Object.keys(options).filter((key) => !KNOWN_OPTIONS.has(key))) {
    const [meant] = slipsFor(name, KNOWN_OPTIONS);
    if (meant) throw new TypeError(`withStructuredOutput has no option "${name}". Did you mean "${meant}"?`);
  }
  const ours: readonly string[] = [...MODEL_OPTIONS, "agree", "list", "includeRaw"];
  return Object.fromEntries(Object.entries(options).filter(([name]) => !ours.includes(name)));
}

/** In the user's last turn if the prompt ends with one, since some chat templates refuse two in a row. */
function withWords(prompt: readonly BaseMessage[], words: string): BaseMessage[] {
  const last = prompt.at(-1);
  if (last?.type !== "human") return [...prompt, new HumanMessage(words)];
  const { id, name, content, additional_kwargs, response_metadata } = last;
  const joined =
    typeof content === "string" ? `${content}\n\n${words}` : [...content, { type: "text", text: words }];
  // The metadata says whether the blocks are standard ones, which a client must convert.
  const turn = new HumanMessage({ id, name, content: joined, additional_kwargs, response_metadata });
  return [...prompt.slice(0, -1), turn];
}
