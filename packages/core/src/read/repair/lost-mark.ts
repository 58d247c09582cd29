import type { Fault } from "./faults.js";
import { matchesAt, matchFrom, skipSpace } from "./look-ahead.js";
import type { Whole } from "./reading.js";

const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,999}"|[-\d][-+.\deE]*|true|false|null|[{}[\]:,]/y;
const REST_OF_STRING = /[^\s"][^"\n]{0,200}"\s{0,99}[,:}\]]/y;
/** From its curly quote, a string whose other quote is straight. */
const MIXED_STRING = /“[^"”]{0,999}"|(?<=(\\?"[^"]{0,999}))”/y;
const MARKUP = /[<>{}[\]\\`*]|\.\.\.|(?<!:)\/\/|[,:，：]"?$/;

/** Finds the place where one lost mark explains the text as well as the repairs that were made, but gives another value. */
export function findLostMark(text: string, { start, end, repairs }: Whole): Fault | undefined {
  if (repairs.length === 0) return undefined;
  // In `[late]r"]` the first bracket is inside a string that lost its opening quote.
  if (matchesAt(REST_OF_STRING, text, end)) return { code: "unclear-quote", offset: end };
  const inner = repairs.find(({ code }) => code === "inner-quote");
  if (inner && lacksOneMark(text.slice(start, end))) return { code: "unclear-quote", offset: inner.offset ?? start };
  const [curly, another] = repairs.filter(({ code }) => code === "curly-quotes");
  if (curly?.offset === undefined || another || !mayBeContent(text, curly.offset)) return undefined;
  return { code: "unclear-quote", offset: curly.offset };
}

/** Every quote pairs up as JSON's do, and all that is amiss is one bracket, comma or colon, as in `["f(""x"]`. */
function lacksOneMark(source: string): boolean {
  let depth = 0;
  let gap: number | undefined;
  let afterValue = false;
  for (let at = 0; at < source.length; at = skipSpace(source, TOKEN.lastIndex)) {
    if (!matchesAt(TOKEN, source, at)) return false;
    const mark = source.charAt(at);
    if (afterValue && !",:}]".includes(mark)) {
      if (gap !== undefined) return false;
      gap = at;
    }
    afterValue = !",:{[".includes(mark);
    depth += Number("{[".includes(mark)) - Number("}]".includes(mark));
  }
  if (gap === undefined) return depth !== 0;
  return [",", ":"].some((mark) => isJson(source.slice(0, gap) + mark + source.slice(gap)));
}

function isJson(source: string): boolean {
  try {
    JSON.parse(source);
    return true;
  } catch {
    return false;
  }
}

/** The only curly quote of `"calm”` is a slip for a straight one. Among markup it may be content, and the straight one lost. */
function mayBeContent(text: string, at: number): boolean {
  const match = matchFrom(MIXED_STRING, text, at);
  return match !== null && MARKUP.test(match[1] ?? match[0]);
}
