import { isPlainObject, type PlainObject } from "../../json/paths.js";

const NAME_KEYS = [
  "name",
  "tool",
  "tool_name",
  "toolName",
  "function",
  "function_name",
  "recipient_name",
  "action",
];
const ARGUMENT_KEYS = new Set(
  "arguments args parameters params input tool_input tool_args action_input".split(" "),
);
const WRAPPER_KEYS = new Set(
  "function function_call functionCall tool_call tool_calls toolCall tool_use toolUse tool_uses".split(" "),
);
/** What providers put beside a call. It says nothing of the arguments. */
const LABEL_KEYS = new Set("type id index call_id tool_call_id toolCallId toolUseId role".split(" "));
/** Beside the arguments themselves, `name` and `action` could be anything. These could not. */
const TOOL_KEYS = ["tool", "tool_name", "toolName", "function", "function_name"];
const TOOL_NAME = /^[\w.-]{1,100}$/;
const MAX_WRAPPERS = 4;

interface Known {
  readonly namesKey: (key: string) => boolean;
  /** With no name to compare, only the plainest envelope is taken for a call. */
  readonly isNamed: boolean;
}

export interface Call {
  readonly name: string;
  /** An object, or its JSON in a string. */
  readonly args: unknown;
}

/**
 * The calls that a value spells: `{"name", "arguments"}` and its kin, alone, in a list or under a provider's key.
 * A key that the schema names is data, so a schema that describes a call gets the call.
 */
export function callsIn(value: unknown, contract: Known, depth = 0): Call[] {
  const { namesKey, isNamed } = contract;
  if (depth > MAX_WRAPPERS) return [];
  if (Array.isArray(value)) {
    const calls: Call[] = [];
    for (const item of value) {
      const [call, second] = callsIn(item, contract, depth + 1);
      if (!call) return [];
      calls.push(...(second ? [call, second] : [call]));
    }
    return calls;
  }
  if (!isPlainObject(value)) return [];
  const keys = Object.keys(value);
  const argumentsKey = keys.find(
    (key) =>
      (isNamed ? ARGUMENT_KEYS.has(key) : key === "arguments") &&
      holdsArguments(value[key]) &&
      !namesKey(key),
  );
  const nameKey = argumentsKey && NAME_KEYS.find((key) => isToolName(value[key]));
  if (nameKey) {
    // With other data beside them, the arguments are not the whole answer.
    const isAlone = keys.every((key) => key === nameKey || key === argumentsKey || LABEL_KEYS.has(key));
    if (isAlone) return [{ name: value[nameKey] as string, args: value[argumentsKey] || {} }];
    if (!namesKey(nameKey)) return [{ name: value[nameKey] as string, args: value }];
  }
  const wrapperKey = keys.find(
    (key) => WRAPPER_KEYS.has(key) && typeof value[key] === "object" && !namesKey(key),
  );
  if (wrapperKey === undefined) return isNamed ? flatCall(value, namesKey) : [];
  const calls = callsIn(value[wrapperKey], contract, depth + 1);
  const isAlone = keys.every((key) => key === wrapperKey || LABEL_KEYS.has(key) || !value[key]);
  return isAlone ? calls : calls.map(({ name }) => ({ name, args: value }));
}

/** `{"tool": "book", "guests": 4}` */
function flatCall(value: PlainObject, namesKey: (key: string) => boolean): Call[] {
  const key = TOOL_KEYS.find((toolKey) => isToolName(value[toolKey]) && !namesKey(toolKey));
  return key === undefined ? [] : [{ name: value[key] as string, args: value }];
}

function holdsArguments(value: unknown): boolean {
  return typeof value === "string" ? /^\s*\{|^$/.test(value) : isPlainObject(value);
}

function isToolName(value: unknown): boolean {
  return typeof value === "string" && TOOL_NAME.test(value);
}
