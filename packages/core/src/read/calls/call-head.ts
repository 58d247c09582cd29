import { matchFrom } from "../repair/look-ahead.js";

const NAME = /[\w.-]{1,100}/.source;
/** What may stand before a tag's name: DeepSeek's mark, or an XML namespace. */
export const TAG_PREFIX = /(?:[|｜]DSML[|｜]|\w{1,12}:)?/.source;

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
