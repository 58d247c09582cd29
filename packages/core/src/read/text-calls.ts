import { isPlainObject, type PlainObject } from "../json/paths.js";
import { printable } from "../json/text.js";
import type { Target } from "../types/target.js";
import type { Rejected } from "../types/verdict.js";
import { reject } from "./choose/reject.js";
import { type Extraction, extractValues, type Finding } from "./extract/extract-values.js";
import { plainHeadBefore } from "./extract/tagged-calls.js";
import { readSettings } from "./read-settings.js";
import type { FaultCode } from "./repair/faults.js";

type Schema = Pick<Target<unknown>, "name" | "keys" | "namesKey">;

/** A call, and the value that holds its arguments, if the reply got as far as that. */
interface WrittenCall {
  readonly name: string;
  readonly start: number;
  readonly finding: Finding | undefined;
  /** Present when the value is an envelope around the arguments. */
  readonly open?: (value: unknown) => unknown;
}

const NAMESPACE = /^(?:functions?|tools?|default_api)\./;

/** Leaves the arguments in place of a reply's one call to the contract. Any other call rejects the reply. */
export function openCall(text: string, extraction: Extraction, schema: Schema): Extraction | Rejected {
  // With no schema there is no tool to compare with, and a call is JSON like any other.
  const calls = schema.namesKey ? listCalls(text, extraction, schema) : [];
  const [call, second] = calls;
  if (!call) return extraction;
  const other = rejectOtherTool(calls, schema.name);
  if (other) return other;
  const spoil = (code: FaultCode, offset: number): Extraction => ({
    ...extraction,
    fatal: extraction.fatal ?? { fault: { code, offset } },
  });
  if (second) return spoil("several-values", second.start);
  const { finding, open, start } = call;
  if (!finding) return spoil("open-call", text.length);

  let { reading } = finding;
  if (open && !reading.fault) {
    const { value, spelled } = reading;
    reading = { ...reading, value: open(value), spelled: spelled && (() => open(spelled())) };
  }
  return {
    ...extraction,
    findings: extraction.findings.map((each) => (each === finding ? { ...finding, reading } : each)),
    repairs: [...extraction.repairs, { code: "text-call", offset: start }],
  };
}

/** The tool that a reply calls, if it is one whole call written as text, with nothing but reasoning beside it. */
export function toolCalledIn(text: string): string | undefined {
  const settings = readSettings();
  if (text.length > settings.limits.maxLength) return undefined;
  const extraction = extractValues(text, settings, undefined);
  const { findings, repairs, fatal } = extraction;
  if (fatal || findings.length !== 1 || repairs.some(({ code }) => code === "prose")) return undefined;
  const [call, second] = listCalls(text, extraction, { name: "", keys: new Set(), namesKey: () => false });
  return call?.finding && !call.finding.reading.fault && !second
    ? call.name.replace(NAMESPACE, "")
    : undefined;
}

/** The calls that a value spells. A schema that takes any key takes those of an envelope too. */
export function envelopedCalls(value: unknown, { name, keys, namesKey }: Schema): Call[] {
  return keys && namesKey ? callsIn(value, { namesKey, isNamed: name !== undefined }) : [];
}

export function rejectOtherTool(
  calls: readonly { name: string }[],
  name: string | undefined,
): Rejected | undefined {
  const other = calls.find((call) => call.name !== name && call.name.replace(NAMESPACE, "") !== name);
  if (!other) return undefined;
  const expected = name === undefined ? "a JSON value" : `the arguments of "${name}"`;
  const received = `a call to "${printable(other.name.replace(NAMESPACE, ""))}"`;
  return reject("schema", {
    code: "other-tool",
    message: `expected ${expected}, received ${received}`,
    expected,
    received,
    suggestion: "call no other tool, and reply with the JSON value alone",
  });
}

function listCalls(text: string, { heads, findings }: Extraction, schema: Schema): WrittenCall[] {
  const calls: WrittenCall[] = [];
  let next = 0;
  for (const finding of findings) {
    const { start, value } = finding.reading;
    const before = calls.length;
    for (let head = heads[next]; head && head.start <= start; head = heads[++next])
      calls.push({ ...head, finding });
    // Tagged arguments begin with their head, and are no envelope.
    if (finding.presentedAs === "example" || calls.at(-1)?.start === start) continue;

    const inside = envelopedCalls(value, schema);
    // `<function=book>{"name": "book", "arguments": …}` names one call twice.
    if (calls.length > before && calls.at(-1)?.name === inside[0]?.name) calls.pop();
    const open = (whole: unknown): unknown => envelopedCalls(whole, schema)[0]?.args;
    for (const { name } of inside) calls.push({ name, start, finding, open });
    const name = calls.length === before && schema.name !== undefined && plainHeadBefore(text, start);
    if (name) calls.push({ name, start, finding });
  }
  for (const head of heads.slice(next)) calls.push({ ...head, finding: undefined });
  return calls;
}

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

interface Call {
  readonly name: string;
  /** An object, or its JSON in a string. */
  readonly args: unknown;
}

/**
 * The calls that a value spells: `{"name", "arguments"}` and its kin, alone, in a list or under a provider's key.
 * A key that the schema names is data, so a schema that describes a call gets the call.
 */
function callsIn(value: unknown, contract: Known, depth = 0): Call[] {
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
