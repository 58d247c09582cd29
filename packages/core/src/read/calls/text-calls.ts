import { printable } from "../../json/text.js";
import type { Target } from "../../types/target.js";
import type { Rejected } from "../../types/verdict.js";
import { reject } from "../classify.js";
import { extractValues } from "../extract/extract-values.js";
import type { Extraction, Finding } from "../extract/finding.js";
import { readSettings } from "../read-settings.js";
import type { FaultCode } from "../repair/faults.js";
import { type Call, callsIn } from "./call-envelope.js";
import { plainHeadBefore } from "./call-head.js";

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
    if (finding.standing === "example" || calls.at(-1)?.start === start) continue;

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
