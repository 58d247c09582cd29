import {
  CLOSE_BRACE,
  CLOSE_PAREN,
  isCommentAt,
  isKeyAt,
  matchesAt,
  matchFrom,
  skipSpace,
  skipSpaceBack,
} from "../text/marks.js";
import { type Cursor, type Frame, pathOfNext, type ReadOptions } from "./cursor.js";
import type { Fault } from "./faults.js";
import type { Whole } from "./reading.js";

/** A closer of the wrong kind is a slip for the right one, closes the parent too, is one too many, or lost its opener. */
export const CLOSER_MEANINGS = ["slip", "parent", "stray", "lost-opener"] as const;

export type CloserMeaning = (typeof CLOSER_MEANINGS)[number];

/** The meanings of the wrong closer at the cursor that agree with what comes right after it. */
export function possibleMeanings(cursor: Cursor, frame: Frame): CloserMeaning[] {
  const { text, at } = cursor;
  if (frame.closer === CLOSE_PAREN) return [];
  const code = text.charCodeAt(at);
  const afterCloser = skipSpace(text, at + 1);
  const next = text[afterCloser] === "," ? skipSpace(text, afterCloser + 1) : afterCloser;
  const keyFollows = isKeyAt(text, next);
  const tellsNothing = next === text.length || /[}\]`]/.test(text.charAt(next)) || isCommentAt(text, next);
  const suits = (left: Frame | undefined): boolean =>
    tellsNothing || (left ? keyFollows === (left.closer === CLOSE_BRACE) : next === afterCloser);

  const { parent } = frame;
  const meanings: CloserMeaning[] = [];
  if (suits(parent)) meanings.push("slip");
  if (parent?.closer === code && suits(parent.parent) && !mayBeShifted(text, at, frame))
    meanings.push("parent");
  // Unless it doubles the closer before it, as in `}}`, it may be all that is left of a lost pair.
  if (doublesCloser(text, at, frame) && suits(frame)) meanings.push(...meaningOfDouble(cursor, frame));
  return meanings;
}

/**
 * The last mark of `{"a": [1}` may end the value, or be a slip in a reply that was cut right there.
 * One at the left margin is the outermost by its place.
 */
export function mayHideCut(text: string, at: number, meanings: readonly CloserMeaning[]): boolean {
  return meanings.length > 1 && text[at - 1] !== "\n" && skipSpace(text, at + 1) === text.length;
}

function doublesCloser(text: string, at: number, { content, key }: Frame): boolean {
  if (Array.isArray(content)) return text[skipSpaceBack(text, at) - 1] === "}";
  const list = content[key];
  return text[at - 1] === "]" && Array.isArray(list) && list.length > 0 && !list.some(Array.isArray);
}

/** A lost `{` leaves a key out of place. A lost `[` leaves no trace, so only the schema can read `{"a": [1]]}`. */
function meaningOfDouble({ options }: Cursor, frame: Frame): CloserMeaning[] {
  if (frame.closer !== CLOSE_BRACE) return ["stray"];
  const kinds = options.expectedAt?.([...pathOfNext(frame), 0])?.kinds;
  if (!kinds) return [];
  if (!kinds.has("array")) return ["stray"];
  return kinds.size === 1 ? ["lost-opener"] : [];
}

/** In `{"a": [[1, 2, 3]}` the closer that is there may be the outer list's, and the lost one anywhere before it. */
function mayBeShifted(text: string, at: number, frame: Frame): boolean {
  return text.charCodeAt(skipSpaceBack(text, at) - 1) === frame.closer;
}

const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,999}"|[-\d][-+.\deE]*|true|false|null|[{}[\]:,]/y;
const SPARE_CLOSER = /\s{0,99}[}\]]/y;
const REST_OF_STRING = /(?=\S)(?:[^"\\\n]|\\.){1,200}"\s{0,99}[,:}\]]/y;
/** From its curly quote, a string whose other quote is straight. */
const MIXED_STRING = /“[^"”]{0,999}"|(?<=(\\?"[^"]{0,999}))”/y;
const MARKUP = /[<>{}[\]\\`*]|\.\.\.|(?<!:)\/\/|[,:，：]$/;

/** Finds the place where one lost mark explains the text as well as the repairs that were made, but gives another value. */
export function findLostMark(
  text: string,
  { start, end, repairs }: Whole,
  { namesKey }: ReadOptions,
): Fault | undefined {
  if (repairs.length === 0) return undefined;
  // In `[late]r"]` the first bracket is inside a string that lost its opening quote.
  if (matchesAt(REST_OF_STRING, text, end)) return { code: "unclear-quote", offset: end };
  const inner = repairs.find(({ code }) => code === "inner-quote");
  if (
    inner &&
    lacksOneMark(text.slice(start, matchesAt(SPARE_CLOSER, text, end) ? SPARE_CLOSER.lastIndex : end))
  )
    return { code: "unclear-quote", offset: inner.offset ?? start };
  const [curly, another] = repairs.filter(({ code }) => code === "curly-quotes");
  if (curly?.offset === undefined || another || !mayBeContent(text, curly.offset, namesKey)) return undefined;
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

/**
 * The only curly quote of `{"sea": "calm”}` is a slip for a straight one.
 * Among markup, or with no key to show where the string ends, it may be content, and the straight one lost.
 * In a key, only the schema can tell.
 */
function mayBeContent(text: string, at: number, namesKey: ReadOptions["namesKey"]): boolean {
  const match = matchFrom(MIXED_STRING, text, at);
  if (!match) return false;
  const before = match[1] ?? "";
  const quoted = before + match[0];
  if (text[skipSpace(text, at + match[0].length)] === ":") return !namesKey?.(quoted.slice(1, -1));
  return text[skipSpaceBack(text, at - before.length) - 1] !== ":" || MARKUP.test(quoted.slice(0, -1));
}
