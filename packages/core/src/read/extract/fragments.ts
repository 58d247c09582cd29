import { matchesAt, skipSpaceBack } from "../repair/look-ahead.js";

const KEY_BEFORE = /(?:^|[\n,{])[ \t]*(?:"[^"\n]*"|'[^'\n]*')\s*:\s*$/;
const ITEM_BEFORE = /(?:^|[\n,:])[ \t]*(?:"[^"\n]*"|'[^'\n]*'|-?[\d.]+|true|false|null)\s*,\s*$/;
const MEMBER_AFTER =
  /\s*,\s*(?:["'“]|$|(?:-?[\d.]+|true|false|null)\s*(?:[,\]]|$)|\w+:\s*["'\d[{])|\s*"[^"\n]{0,200}"\s*:\s*(?:["\d[{-]|true|false|null)|\s*:\s*["\d[{]/y;
const MEMBERS_START = /"(?:[^"\\\n]|\\.){0,999}"\s*[:,]\s*(?:["[{]|-?\d[\d.e+-]*\s*[,}\]]|true|false|null)/y;
const VALUE_END = /(?:["'”\d,}\]]|true|false|null)$/i;

/** Keys, quotes or commas beside a value show that it is a piece of a broken outer one. */
export function isFragment(text: string, end: number, before: string, hasStrayCloser: boolean): boolean {
  const lead = before.trimEnd();
  if (hasStrayCloser && /(?:,|["']\s*:)$/.test(lead)) return true;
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
  return VALUE_END.test(text.slice(Math.max(0, end - 5), end)) || (end < at && text[at - 1] === "\n");
}
