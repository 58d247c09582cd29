import type { Fault } from "../repair/faults.js";

/** How far past the value a second thought is still taken to be about it. */
const REACH = 400;
/** Closers and a fence mark take up this much, and say nothing. */
const MIN_LENGTH = 12;
const RETRACTIONS = [
  /(?:wait|oops|whoops|actually|sorry|hold on)[,.!:… —–-][^\n]{0,120}?(?:should (?:be|have been|read)|make (?:that|it)\b|change \S+ to\b|(?:that|this|it|above|answer)(?:'s|’s| is| was) (?:wrong|incorrect|not (?:right|correct))|\bI (?:meant|mis\w+|forgot|made an? (?:mistake|error)))/,
  /(?:correction|edit)\W{0,2}[:,]|scratch that|(?:please )?(?:ignore|disregard) (?:that[.,;!]|the above|my (?:previous|last))/,
  /(?:the above|(?:no|hmm+),? that)(?:'s|’s| is| was) (?:wrong|incorrect|not right)\b/,
  /(?:here(?:'s|’s| is) (?:the|an?|my) )?(?:corrected|updated|revised|fixed)(?: \w+){0,2}:\W*$/,
];
const RETRACTION = new RegExp(
  `(?<=^\\W{0,9}|\\n[ *_(]{0,9}|[.!?] )(?:${RETRACTIONS.map(({ source }) => source).join("|")})`,
  "i",
);
/** Spares most replies the search. */
const HINT =
  /wait|oops|actually|sorry|hold on|wrong|correct|not right|edit|scratch|ignore|disregard|(?:updat|revis|fix)ed/i;
/** "Sorry if this is wrong" takes nothing back. */
const HARMLESS = /^sorry (?:for|about)\b|\bif\b/i;

/** Words after the value, such as "Wait, n should be 2", that take it back without giving another that fits. */
export function findRetraction(text: string, end: number): Fault | undefined {
  if (text.length - end < MIN_LENGTH) return undefined;
  const after = text.slice(end, end + REACH);
  const match = HINT.test(after) ? RETRACTION.exec(after) : null;
  return match && !HARMLESS.test(match[0]) ? { code: "retracted", offset: end + match.index } : undefined;
}
