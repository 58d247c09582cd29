import type { Candidate, Kind } from "../../types/target.js";
import type { Issue } from "../../types/verdict.js";
import type { ReadOptions } from "../repair/cursor.js";
import type { FaultCode } from "../repair/faults.js";
import { readItem } from "../repair/read-leniently.js";
import type { Broken, Reading } from "../repair/reading.js";
import { RepairLog } from "../repair/repair-log.js";
import { matchFrom, skipSpace } from "../text/marks.js";

const NAME = /[\w.-]{1,100}/.source;
/** What may stand before a tag's name: DeepSeek's mark, or an XML namespace. */
const TAG_PREFIX = /(?:[|｜]DSML[|｜]|\w{1,12}:)?/.source;

/** The ways in which chat templates name a tool before its arguments. `NAME` marks the place. */
const MARKED = [
  // Qwen and Llama; DeepSeek's DSML, Claude and MiniMax
  /<(?:function|tool|tool_call)=["']?NAME["']?>/,
  new RegExp(
    `<${TAG_PREFIX}(?:invoke|function|function_call|tool|tool_call|tool_use) name=["']NAME["'][^<>\\n]{0,80}>`,
  ),
  // GLM, and calls that give the name an element
  /<tool_call>\s{0,9}(?!json\b)NAME(?=\s{0,9}(?:<arg_key>|<\/tool_call>|\(?\{))/,
  /<(?:tool|function)_name>NAME<\/\w{1,20}>/,
  /<name>NAME<\/name>(?=\s{0,20}<(?:arguments|parameters|args)>)/,
  // DeepSeek V3 and V3.1, and Kimi
  /<[|｜]tool[_▁]call[_▁]begin[|｜]>\s{0,9}(?:function<[|｜]tool[_▁]sep[|｜]>)?NAME(?::\d{1,9})?(?:\s{0,9}<[|｜]tool[_▁]\w{0,30}[|｜]>)?/,
  // Mistral, gpt-oss and Gemma
  /\[TOOL_CALLS\] ?NAME(?:\[CALL_ID\]\w{1,40})?(?:\[ARGS\]|(?=\{))/,
  /(?:assistant(?:<\|channel\|>)?)?(?:commentary )?to=functions\.NAME(?:<\|channel\|>commentary)?(?: ?(?:<\|constrain\|>)? ?json)?/,
  /(?:<\|tool_call>|<start_function_call>)call:NAME/,
];

/** These are written in ordinary text too, so they count only where the contract has a name to compare. */
const PLAIN = [
  /(?:action|tool|function)(?:[ _](?:name|call))?\*{0,2}:[ *`]{0,5}NAME`?\s{1,9}\*{0,2}(?:(?:action|tool) input|arguments|args|parameters|input)\*{0,2}:[\s*]{0,9}(?:```\w{0,9}\s{1,9})?$/,
  /NAME\(\s{0,9}$/,
];

const withName = (patterns: readonly RegExp[], name: string): string =>
  patterns.map(({ source }) => source.replace("NAME", name)).join("|");

/** Where a call, or an argument's tag that has lost its call, begins. It has no groups. */
export const CALL_START = new RegExp(
  `${withName(MARKED, NAME)}|<${TAG_PREFIX}parameter(?:=| name=)|<arg_key>|</${TAG_PREFIX}(?:parameter|arg_value)>`,
);
const MARKED_HEAD = new RegExp(withName(MARKED, `(${NAME})`), "iy");
const PLAIN_HEAD = new RegExp(`(?:^|[\\n>])[ *[]{0,9}(?:${withName(PLAIN, `(${NAME})`)})`, "i");
/** Spares most replies the search. */
const PLAIN_HINT = /\(|(?:put|ents|args|ters)\*{0,2}:/i;
const REACH = 200;

/** A template's marker that names a tool. Its arguments follow. */
export interface CallHead {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export function readCallHead(text: string, start: number): CallHead | undefined {
  const match = matchFrom(MARKED_HEAD, text, start);
  return match ? { name: nameIn(match), start, end: start + match[0].length } : undefined;
}

/** The tool that is named just before the value at `start`: `book({…})`, or `Action: book⏎Action Input: {…}`. */
export function plainHeadBefore(text: string, start: number): string | undefined {
  const lead = text.slice(Math.max(0, start - REACH), start);
  const match = PLAIN_HINT.test(lead) && PLAIN_HEAD.exec(lead);
  return match ? nameIn(match) : undefined;
}

function nameIn(match: RegExpExecArray): string {
  return match.slice(1).find(Boolean) ?? "";
}

const OPENER = new RegExp(
  `<${TAG_PREFIX}parameter(?:=| name=)["']?([^<>"'\\n]{1,200})["']?(?: string="(true|false)")?>|<arg_key>([^<>\\n]{1,200})</arg_key>\\s*<arg_value>`,
  "y",
);
const ARGUMENT_TAG = new RegExp(
  `</${TAG_PREFIX}(?:parameter|arg_value)>|<${TAG_PREFIX}parameter(?:=| name=)|<arg_key>`,
  "g",
);
const CALL_END = new RegExp(`</${TAG_PREFIX}(?:function|function_call|invoke|tool|tool_call|tool_use)>`, "y");

/** Reads arguments that stand in tags from `from` on, up to the call's closer. Nothing, if they are written otherwise. */
export function readTaggedArguments(
  text: string,
  { start, end: from }: CallHead,
  options: ReadOptions,
): Reading | undefined {
  const members = new Map<string, Candidate>();
  const repairs = new RepairLog();
  const warnings: Issue[] = [];
  const objectOf = (pick: (member: Candidate) => unknown): object =>
    Object.fromEntries(Array.from(members, ([key, member]) => [key, pick(member)]));
  const broken = (code: FaultCode, offset: number): Broken => ({
    start,
    end: offset,
    value: objectOf(({ value }) => value),
    fault: { code, offset },
  });

  let at = skipSpace(text, from);
  for (let opener; (opener = matchFrom(OPENER, text, at)); ) {
    const key = (opener[1] ?? opener[3] ?? "").trim();
    const valueStart = at + opener[0].length;
    const closer = matchFrom(ARGUMENT_TAG, text, valueStart);
    if (!closer) return broken("open-call", text.length);
    if (!closer[0].startsWith("</")) return broken("unclear-call", closer.index);
    if (members.has(key)) return broken("repeated-key", at);

    const written = text.slice(valueStart, closer.index);
    const json =
      opener[2] === "true" ? undefined : readAsJson(written, valueStart, key, opener[2] === "false", options);
    if (json?.fault?.code === "unclear-escape") return broken(json.fault.code, json.fault.offset);
    if (json?.fault) return broken("unclear-call", valueStart);
    members.set(key, json ?? { value: opener[2] === "true" ? written : withoutLayout(written) });
    repairs.addAll(json?.repairs ?? []);
    for (const warning of json?.warnings ?? []) warnings.push({ ...warning, path: [key, ...warning.path] });
    at = skipSpace(text, closer.index + closer[0].length);
  }

  const end = matchFrom(CALL_END, text, at);
  if (!end) {
    if (members.size === 0) return undefined;
    return text.includes(">", at) ? broken("unclear-call", at) : broken("open-call", text.length);
  }
  return {
    start,
    end: at + end[0].length,
    value: objectOf(({ value }) => value),
    lossy: [...members.values()].some(({ lossy }) => lossy),
    spelled: () => objectOf(({ spelled, value }) => spelled?.() ?? value),
    repairs: repairs.toList(),
    warnings,
  };
}

/** A tag has no quotes to tell `2` from `"2"`, so the schema does. Nothing, if the argument is text. */
function readAsJson(
  written: string,
  start: number,
  key: string,
  isMarkedJson: boolean,
  options: ReadOptions,
): Reading | undefined {
  const kinds = options.expectedAt?.([key])?.kinds;
  const wants = (kind: Kind): boolean => isMarkedJson || (kinds?.has(kind) ?? true);
  const trimmed = written.trim();
  const isContainer = (trimmed[0] === "{" && wants("object")) || (trimmed[0] === "[" && wants("array"));
  const mayBeText = !isMarkedJson && wants("string");
  if (mayBeText && !isContainer && !(trimmed === "null" && kinds?.has("null"))) return undefined;

  const reading = readItem(written, start, {
    ...options,
    maxDepth: options.maxDepth - 1,
    expectedAt: (path) => options.expectedAt?.([key, ...path]),
  });
  if (isContainer && !mayBeText)
    return reading ?? { start, end: start, value: undefined, fault: { code: "unclear-call", offset: start } };
  // What needs more than Python's spelling is left as text, for alignment to convert or the schema to refuse.
  const isPlain =
    reading && !reading.fault && reading.repairs.every(({ code }) => code === "literal-spelling");
  return isPlain ? reading : undefined;
}

/** The line break after an opener and the one before a closer are the template's, as is the indent of a lone line. */
function withoutLayout(written: string): string {
  const lastBreak = written.lastIndexOf("\n");
  const indent = written.slice(lastBreak + 1);
  if (lastBreak < 0 || indent.trim() !== "") return written.replace(/^\r?\n/, "");
  const text = written
    .slice(0, lastBreak)
    .replace(/\r$/, "")
    .replace(/^\r?\n/, "");
  return indent !== "" && !text.includes("\n") ? text.trim() : text;
}
