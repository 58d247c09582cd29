// A call whose result is the model's message: text, tool calls, or JSON under a `response_format`.
import { AIMessage } from "@langchain/core/messages";
import { compileContract, isPlainObject, slipsFor, toolCalledIn } from "#engine";
import type { CallOptions } from "../compat/chat-models.js";
import { contentBlocks } from "../messages/call-copies.js";
import { listToolCalls } from "../messages/read-tool-calls.js";
import { ANY_TEXT } from "../tools/evaluate-turn.js";
import { expectContractsUsed, offer, type Offered, type ToolContracts } from "../tools/offered-tools.js";
import { declarationsOf } from "../tools/tool-declarations.js";
import type { ModelTask } from "./model-visit.js";
import type { GuardedModelOptions } from "./options.js";
import type { Sender } from "./send-request.js";

const ANY_OBJECT = { type: "object" };

/** `request` has the options that are bound and those of the call, which say what the turn must be. */
export function turnTask(sender: Sender, options: GuardedModelOptions, request: CallOptions): ModelTask {
  const tools = Array.isArray(request.tools) ? request.tools : [];
  const offered = offerChecked(tools, options.tools);
  const schema = responseSchemaOf(request);
  // An answer in JSON may well have a `name`.
  const readsTextCalls = offered.size > 0 && choiceOf(request) !== "none" && !(schema && namesName(schema));
  return {
    options,
    output: (schema ?? ANY_TEXT) as ModelTask["output"],
    turn: {
      offered,
      demanded: demandedTools(choiceOf(request), tools),
      handsOnMessage: true,
      readsTextCalls,
    },
    async send(prompt, given, runtime) {
      const message = (await sender.send(prompt, given, runtime)) as AIMessage;
      return readsTextCalls ? withTextCall(message, offered) : message;
    },
  };
}

/** One model serves many lists of tools, so only a contract whose name is a slip for an unguarded tool's is a mistake. */
export function offerChecked(tools: readonly object[], contracts: ToolContracts = {}): Offered {
  const offered = offer(tools, contracts);
  const unguarded = (): Offered => new Map([...offered].filter(([name]) => !Object.hasOwn(contracts, name)));
  expectContractsUsed("guardedModel", contracts, offered, (name) => slipsFor(name, unguarded()).length > 0);
  return offered;
}

function responseSchemaOf({ response_format: format }: CallOptions): object | undefined {
  if (!isPlainObject(format)) return undefined;
  if (format.type === "json_object") return ANY_OBJECT;
  return format.type === "json_schema" ? (Object(format.json_schema).schema ?? ANY_OBJECT) : undefined;
}

function namesName(schema: object): boolean {
  const { keys } = compileContract(schema as never, "The schema of response_format").target;
  return !keys?.size || keys.has("name");
}

/** `tool_choice` as one word or a tool's name, from any provider's spelling. */
function choiceOf({ tool_choice: choice }: CallOptions): unknown {
  if (!isPlainObject(choice)) return choice;
  const named = Object(choice.function ?? choice.custom ?? choice.tool ?? choice).name;
  return named ?? choice.mode ?? choice.type ?? Object.keys(choice)[0];
}

/** A tool that the provider runs shows no call, so a choice that it could satisfy demands none. */
function demandedTools(choice: unknown, tools: readonly object[]): string[] | undefined {
  if (typeof choice !== "string") return undefined;
  const declared = tools.map(declarationsOf);
  const names = declared.flat().flatMap(({ name, isFreeText }) => (isFreeText ? [] : name));
  if (!["any", "required"].includes(choice)) return names.includes(choice) ? [choice] : undefined;
  const areAllOwn = declared.every((each) => each.length > 0 && !each.some(({ isFreeText }) => isFreeText));
  return areAllOwn && names.length > 0 ? names : undefined;
}

/** A reply that is only a call written as text, to a tool on offer, is that call. */
function withTextCall(message: AIMessage, offered: Offered): AIMessage {
  const { id, text, additional_kwargs, response_metadata, usage_metadata } = message;
  // Most replies are prose, and need not be read for this.
  const mayBeCall =
    listToolCalls(message).length === 0 && [...offered.keys()].some((name) => text.includes(name));
  const name = mayBeCall ? toolCalledIn(text) : undefined;
  if (name === undefined || !offered.has(name)) return message;
  const blocks = contentBlocks.entries(message).filter(({ type }) => type !== "text");
  // A client would replay these in place of the call.
  const { output: _output, output_text: _text, ...metadata } = response_metadata;
  const { originalTextContentBlock: _block, ...kwargs } = additional_kwargs;
  return new AIMessage({
    id,
    content: blocks.length > 0 ? (blocks as AIMessage["content"]) : "",
    invalid_tool_calls: [{ type: "invalid_tool_call", name, args: text }],
    additional_kwargs: kwargs,
    response_metadata: metadata,
    usage_metadata,
  });
}
