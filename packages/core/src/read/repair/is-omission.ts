import { beginsLine, skipSpace } from "./look-ahead.js";

const ITEMS = "(?:items|entries|rows|records|results|elements|objects|lines)";
const OMISSIONS = [
  /^\W{0,9}(?:\.\.\.|…|(?:etc|and so on)(?:\W*$| for\b|\.\.)|(?:the )?rest of the|(?:and |plus )?\d+ (?:more|others)\W*$)/,
  /^\W{0,9}(?:and|plus) \d+ (?:more|other)(?: \w+){1,2}\W*$/,
  /^\W{0,9}(?:\w+ )?(?:more|other|remaining|additional)(?: \w+){0,2}?(?:\.\.\.|…| omitted| here\W*$| (?:would|will) go\b| follows?\W*$)/,
  new RegExp(
    `^\\W{0,9}(?!no )(?:\\w+ ){0,2}(?:more|other|remaining|additional|similar)(?: \\w+){0,2}? ${ITEMS}(?:\\W*$| (?:follow|go|here|not shown|(?:are )?(?:similar|the same|omitted|left out)))`,
  ),
  /^\W{0,9}add (?:more|other|additional)\b.{0,40}\b(?:as|if) (?:needed|required|necessary)/,
  /for brevity|\b(?:more|rest|others)(?:\.\.\.|…| omitted)/,
];
/** Beside a member these may describe its value, as in `3.14, // truncated`. On their own line or ending a list, they cannot. */
const CLOSING_OMISSIONS = [
  /^\W{0,9}(?:(?:list|output|rest) )?(?:snip(?:ped)?|truncated|abridged|continue[sd]?|cont'd)(?:\W*$| for (?:length|space)\b)/,
  /^\W{0,9}(?:continue|repeat|same|similarly)(?: \w+){0,3} for (?:all|each|every|the (?:other|rest|remaining)|other|remaining)\b/,
  /^\W{0,9}\d+ more(?: \w+){1,2}\W*$/,
];
const anyOf = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");
const OMISSION = anyOf(OMISSIONS);
const CLOSING_OMISSION = anyOf(CLOSING_OMISSIONS);

/** A comment such as `// ... 40 more` stands for data, just as a bare `...` does. */
export function isOmission(text: string, start: number, end: number): boolean {
  const comment = text.slice(start, end);
  if (OMISSION.test(comment)) return true;
  const standsForMembers = text[skipSpace(text, end)] === "]" || beginsLine(text, start);
  return standsForMembers && CLOSING_OMISSION.test(comment);
}
