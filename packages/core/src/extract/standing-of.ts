import type { Broken, Reading, Whole } from "../repair/reading.js";
import { isContainer } from "../repair/same-value.js";
import type { Standing } from "./finding.js";

/** The text on both sides of a value, clipped. `before` goes back no further than the previous value. */
export interface Surroundings {
  readonly before: string;
  readonly after: string;
  readonly fenced: boolean;
  /** Another value ends just before it, on the same line. */
  readonly followsValue: boolean;
}

const EXAMPLE_LEAD =
  /\bfor (?:example|instance|illustration)\b|\be\.g\b|\b(?:an?|some|one|this|the following) (?:\w+ )?(?:example|template)\b|\b(?:is|'s) the example\b|^\W*(?:example|template)\b|\b(?:example|sample) (?:output|response|reply|answer|json|format|input|payload|value|of|only)\b|\(example\)|\b(?:would|might|could|should) look (?:\w+ )?like\b|\b(?:expected|required|requested) (?:format|shape|structure) (?:is|was)\b|\bhypothetical/i;
/** "Following this example, here is the result:" goes on to the real thing. */
const ANSWER_LEAD =
  /\b(?:here(?:'s|’s| is| are) (?:the|my|your)|(?:my|actual|final|real) (?:answer|result)|filled)\b/i;
const EXAMPLE_TAIL =
  /^[\s`]*(?:\(?(?:this|that|the above) is (?:just |only |merely )|\((?:just |only )?|is (?:just |only )?)(?:an )?example\b(?! of)(?![^\n]*:)/i;
const INTRODUCTION = /(?:[:：=>]|\b(?:is|are|be|was|were|returns?|gives?|get|list|array))[\s*`]*$/i;
const CITATION_LEAD = /\b(?:sources?|references?|refs?|citations?|see)\W*$/i;
const PLACEHOLDER = /^(?:<[^<>]+>|\.\.\.|…|string|number)$/;

export function standingOf(reading: Reading, around: Surroundings): Standing {
  const standing = reading.fault ? standingOfBroken(reading) : standingByShape(reading, around);
  if (standing === "prose") return standing;
  if (isMarkedExample(around)) return "example";
  return isQuoted(around) ? "aside" : standing;
}

/** `{"items": [...]}` and `{"name": <name>}` show a shape; `[1, 2, ...]` is an answer with items left out. */
function standingOfBroken({ fault, value }: Broken): Standing {
  const showsShape =
    fault.code === "ellipsis" &&
    fault.path?.length &&
    (fault.path.at(-1) === 0 || (!Array.isArray(value) && typeof fault.path.at(-1) === "string"));
  return showsShape || fault.code === "placeholder" ? "aside" : "answer";
}

function standingByShape({ value, hasBareWords }: Whole, around: Surroundings): Standing {
  const members = isContainer(value) ? (Array.isArray(value) ? value : Object.values(value)) : [];
  if (
    members.length > 0 &&
    members.every((member) => typeof member === "string" && PLACEHOLDER.test(member))
  ) {
    return "aside";
  }
  const isFlatList = Array.isArray(value) && !members.some(isContainer);
  if (members.length > 0 && !isFlatList) return "answer";

  const { before, after } = around;
  const startsLine = !around.followsValue && lastLine(before).trim() === "";
  const endsLine = /^[ \t]*(?:[\r\n`]|<[/|]|\/\/|$)/.test(after);
  if (around.fenced && endsLine && (startsLine || /`\w*\s*$/.test(before))) return "answer";
  if (hasBareWords && members.length === 1) return "prose";
  if (startsLine && endsLine) return "answer";
  // An index, a type such as `string[]`, a link or a check box
  if (
    isFlatList &&
    (/[\w)]$/.test(before) ||
      after.startsWith("(") ||
      (/^\s*[-*] $/.test(lastLine(before)) && members.length === 0))
  )
    return "prose";

  const introduced = INTRODUCTION.test(before) && !CITATION_LEAD.test(before);
  if (members.length === 0) return introduced ? "answer" : "aside";
  if (!hasBareWords && !members.every(isCitationNumber)) return "answer";
  if (members.length === 1) return introduced ? "answer" : "prose";
  return introduced || startsLine ? "answer" : "prose";
}

function isCitationNumber(member: unknown): boolean {
  return typeof member === "number" && Number.isInteger(member) && member >= 0;
}

function isMarkedExample({ before, after }: Surroundings): boolean {
  if (EXAMPLE_TAIL.test(after)) return true;
  if (!EXAMPLE_HINT.test(before)) return false;
  const lead = lastLine(before.replace(/(?:`{3,}|~{3,})[\w-]*\s*$/, "").trimEnd());
  const sentence = lead.split(/(?<!\be\.g)[.!?] +(?=\S)/i).at(-1) ?? "";
  const mark = EXAMPLE_LEAD.exec(sentence);
  return mark !== null && !ANSWER_LEAD.test(sentence.slice(mark.index + mark[0].length));
}

/** Spares most replies the search for a lead-in. */
const EXAMPLE_HINT = /ample|instance|illustration|e\.g|template|look|format|shape|structure|hypothetical/i;

function isQuoted({ before, after }: Surroundings): boolean {
  if (before.endsWith("'") && after.startsWith("'")) return true;
  return /(?:^|[\s(])["“][^"”]*$/.test(lastLine(before)) && /^[^"“\n]*["”](?!\w)/.test(after);
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}
