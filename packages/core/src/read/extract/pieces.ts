import type { ReadOptions } from "../repair/cursor.js";
import type { Reading } from "../repair/reading.js";
import { cueSearch } from "../text/cues.js";
import { matchesAt, skipSpaceBack } from "../text/marks.js";

const KEY_BEFORE = /(?:^|[\n,{])[ \t]*(?:"[^"\n]*"|'[^'\n]*')\s*:\s*$/;
const ITEM_BEFORE = /(?:^|[\n,:])[ \t]*(?:"[^"\n]*"|'[^'\n]*'|-?[\d.]+|true|false|null)\s*,\s*$/;
const MEMBER_AFTER =
  /\s*,\s*(?:["'“]|$|(?:-?[\d.]+|true|false|null)\s*(?:[,\]]|$)|\w+:\s*["'\d[{])|\s*"[^"\n]{0,200}"\s*:\s*(?:["\d[{-]|true|false|null)|\s*:\s*["\d[{]/y;
const MEMBERS_START = /"(?:[^"\\\n]|\\.){0,999}"\s*[:,]\s*(?:["[{]|-?\d[\d.e+-]*\s*[,}\]]|true|false|null)/y;
const DATA_END = /(?:["'”\d,}\]]|true|false|null)$/i;

/** Keys, quotes or commas beside a value show that it is a piece of a broken outer one. */
export function isFragment(text: string, end: number, before: string, hasSpareCloser: boolean): boolean {
  const lead = before.trimEnd();
  if (hasSpareCloser && /(?:,|["']\s*:)$/.test(lead)) return true;
  if (lead.endsWith(":") ? KEY_BEFORE.test(before) : lead.endsWith(",") && ITEM_BEFORE.test(before))
    return true;
  const next = text.charAt(end);
  if ((next === '"' || next === "'") && !before.includes(next)) return true;
  return matchesAt(MEMBER_AFTER, text, end);
}

/** The reply begins among the members of a value whose opener is missing. */
export function startsInsideValue(text: string, at: number): boolean {
  return matchesAt(MEMBERS_START, text, at);
}

/** A closer that nothing opened ends a broken value if data comes before it, unlike the one in `:-}`. */
export function endsFragment(text: string, at: number): boolean {
  const end = skipSpaceBack(text, at);
  return DATA_END.test(text.slice(Math.max(0, end - 5), end)) || (end < at && text[at - 1] === "\n");
}

type NamesKey = ReadOptions["namesKey"];

const findAnswerLabel = cueSearch((cue) => `^${cue("answerLabel")}$`);
const findLabel = cueSearch((cue) => `^(?:${cue("answerLabel")}|${cue("remarkLabel")})$`);
const REACH = 400;
const LEADS_TO_MEMBER = /[-:=>"']/;

/** Whether the value is one member of a YAML or XML document, whose other members would be lost. */
export function isPiece(text: string, { start, end }: Reading, namesKey: NamesKey): boolean {
  const leadEnd = skipSpaceBack(text, start);
  if (!LEADS_TO_MEMBER.test(text.charAt(leadEnd - 1))) return false;
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  if (text[leadEnd - 1] === ">") return hasSiblingElement(before.trimEnd(), after, namesKey);
  return matchesAt(IN_ATTRIBUTE, text, start) || hasSiblingEntry(before, after, namesKey);
}

/** Beside a value that is labelled as the answer, only a field of the schema is data. */
function isDataName(name: string, ownName: string | undefined, namesKey: NamesKey): boolean {
  if (namesKey?.(name) && !findLabel(name)) return true;
  return !findLabel(name) && (ownName === undefined || !findAnswerLabel(ownName));
}

const IN_ATTRIBUTE = /(?<=<[\w:-]{1,40} [^<>]{0,200}=["'])/y;
const OWN_TAG = /(?:<\/([\w:.-]+)>\s*|<([\w:.-]+) [^<>]*\/>\s*)?<([\w:.-]+)(?: [^<>]*)?>$/;
const NEXT_TAG = /^\s*<\/[\w:.-]+>\s*<([\w:.-]+)/;

function hasSiblingElement(before: string, after: string, namesKey: NamesKey): boolean {
  const [, closed, empty, own] = OWN_TAG.exec(before) ?? [];
  const siblings = [closed ?? empty, NEXT_TAG.exec(after)?.[1]];
  return own !== undefined && siblings.some((name) => name !== undefined && isDataName(name, own, namesKey));
}

const ENTRY = /^[ \t]*(- +)?(?:([\p{L}_][\p{L}\p{N}_.-]*(?: [\p{L}\p{N}]+)?)(?::(?= |$)| =(?= )))? *(.*)$/u;
/** A field's value, unlike a sentence, is short and has no full stop. */
const FIELD_VALUE = /^(?:\S+ ){0,3}\S*[^\s.!?:]$/;
const IDENTIFIER = /^[a-z_][\w.-]*$/;

function hasSiblingEntry(before: string, after: string, namesKey: NamesKey): boolean {
  const above = before.split(/\r?\n/);
  let lead = above.pop() ?? "";
  // The value may stand indented under its key.
  if (/^[ \t]+$/.test(lead)) lead = above.pop() ?? "";
  const [, ownDash, ownKey, rest] = ENTRY.exec(lead) ?? [];
  const [tail = "", ...below] = after.split(/\r?\n/);
  if (rest !== "" || (ownDash ?? ownKey) === undefined || !/^\s*(?:#|$)/.test(tail)) return false;

  const isData = (line: string, next = ""): boolean => {
    const [, dash, key, value = ""] = ENTRY.exec(line.trimEnd()) ?? [];
    if (key === undefined) return dash !== undefined && /^[^{[]/.test(value) && FIELD_VALUE.test(value);
    if (!isDataName(key, ownKey, namesKey)) return false;
    // The key of the list that the value is an item of is no sibling.
    if (value === "")
      return /^[ \t-]/.test(next) && (next !== lead || ownKey !== undefined) && !/^[\s-]*[{[]/.test(next);
    return IDENTIFIER.test(key) || FIELD_VALUE.test(value) || /^[{[]/.test(value);
  };
  // A line further up counts too, where the nearest ones only continue it.
  const block = above.slice(above.findLastIndex((line) => !/^[ \t-]/.test(line) && line !== ""));
  const next = below.findIndex((line) => line.trim() !== "");
  return (
    block.some((line, index) => isData(line, block[index + 1] ?? lead)) ||
    (next >= 0 && isData(below[next] ?? "", below[next + 1]))
  );
}
