import { AIMessage } from "@langchain/core/messages";
import { parseJson } from "#core";
import { toJson } from "#engine";
import { callOf, type ModelCall, readCall } from "../providers/read-call.js";

/**
 * The parsers whose output is the reply's JSON. Any other parser's output is the application's own value.
 * These are their `lc_name`s: strings that LangChain writes out, and that a minifier leaves alone.
 */
const JSON_PARSER =
  /^(JsonOutput|StructuredOutput|StandardSchemaOutput|JsonOutputKeyTools|(Anthropic|GoogleGenerativeAI)ToolsOutput)Parser$/;

interface Run {
  readonly isParser: boolean;
  readonly inputs: unknown;
}

interface Parsed {
  readonly call: ModelCall;
  readonly value: unknown;
  /** To notice a function that changes the value in place. */
  readonly snapshot: string;
}

/** Remembers which reply each of LangChain's JSON parsers read, and what it gave or threw. */
export class ParserLog {
  /** Each error, with the call whose reply was being read, if it reached the parser unchanged. */
  readonly errors = new Map<unknown, ModelCall | undefined>();
  readonly #calls: readonly ModelCall[];
  readonly #runs = new Map<string, Run>();
  readonly #parsed: Parsed[] = [];

  constructor(calls: readonly ModelCall[]) {
    this.#calls = calls;
  }

  start(runId: string, lcName: string | undefined, inputs: unknown): void {
    const isParser = JSON_PARSER.test(lcName ?? "");
    if (isParser || AIMessage.isInstance(inputs)) this.#runs.set(runId, { isParser, inputs });
  }

  end(runId: string, outputs: object, lateInputs: unknown): void {
    const run = this.#runs.get(runId);
    const call = run && this.#callBehind(lateInputs ?? run.inputs);
    if (!call || !(run.isParser || isKeptIn(call.message, outputs))) return;
    const value = unwrap(outputs, call);
    // A list made of tool calls is what the application asked for, not one reply.
    if (Array.isArray(value) && call.message.tool_calls?.length) return;
    this.add(call, value);
  }

  add(call: ModelCall, value: unknown): void {
    this.#parsed.push({ call, value, snapshot: toJson(value) });
  }

  fail(runId: string, error: unknown, lateInputs: unknown): void {
    const run = this.#runs.get(runId);
    if (!run || !(run.isParser || isMissingToolCall(error))) return;
    this.errors.set(error, this.#callBehind(lateInputs ?? run.inputs));
  }

  /** The call whose reply a parser turned into this very value. */
  sourceOf(value: unknown): ModelCall | undefined {
    const parsed = this.#parsed.findLast((each) => each.value === value);
    return parsed && parsed.snapshot === toJson(value) ? parsed.call : undefined;
  }

  #callBehind(inputs: unknown): ModelCall | undefined {
    if (AIMessage.isInstance(inputs)) return callOf(inputs, this.#calls);
    const { input } = Object(inputs) as { input?: unknown };
    return this.#calls.findLast(({ message }) => input === message.content || input === message.text);
  }
}

/** OpenAI's and Bedrock's structured output use no parser class: they hand on a part of the message. */
function isKeptIn({ additional_kwargs, tool_calls = [] }: AIMessage, value: unknown): boolean {
  return additional_kwargs.parsed === value || tool_calls.some(({ args }) => args === value);
}

/** Bedrock's and Anthropic's structured output throw a plain Error when the model answers in text. */
function isMissingToolCall(error: unknown): boolean {
  return (
    error instanceof Error && /^(No tool calls? found|Anthropic structured output relies)/.test(error.message)
  );
}

/** Callbacks get whatever is not an object as `{ output }`, which a model could have written too. */
function unwrap(outputs: object, call: ModelCall): unknown {
  if (!("output" in outputs) || Object.keys(outputs).length > 1) return outputs;
  if (outputs.output === undefined) return undefined;
  const written = parseJson(readCall(call).text);
  return written.ok && !Object.hasOwn(Object(written.value), "output") ? outputs.output : outputs;
}
