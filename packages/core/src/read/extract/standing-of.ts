import { cueSearch } from "../cues.js";
import type { Broken, Reading, Whole } from "../repair/reading.js";
import { isContainer } from "../repair/same-value.js";
import type { Standing } from "./finding.js";
import { markOf } from "./mark-of.js";

/** The text on both sides of a value, clipped. `before` goes back no further than the previous value. */
export interface Surroundings {
  readonly before: string;
  readonly after: string;
  readonly fenced: boolean;
  /** It stands in a comment, or in a block of program code. */
  readonly inAside: boolean;
  /** Another value comes before it. */
  readonly isLater: boolean;
  /** The schema takes an object and nothing else. */
  readonly wantsObject: boolean;
}

const findIntroduction = cueSearch((cue) => `(?:[:：=>]|\\*/|${cue("introduction")})[\\s*\`]*$`);
const findCitationLead = cueSearch((cue) => `${cue("citation")}\\W*$|</\\w+>\\s*$`);
const findCorrection = cueSearch((cue) =>
  [cue("withdrawal"), cue("error"), `(?:${cue("halt")}|${cue("hesitation")})[,，、]`, cue("correction")].join(
    "|",
  ),
);
const findForm = cueSearch((cue) => cue("form"));
const LINE_END = /^[ \t]*(?:[\r\n`]|<[/|]|\/\/|$)/;

/** How the reply presents a value, going by its shape and the words around it. */
export function standingOf(reading: Reading, around: Surroundings): Standing {
  const { before, after, inAside, isLater } = around;
  const standing = reading.fault ? standingOfBroken(reading) : standingOfWhole(reading, around);
  if (standing === "prose") return standing;
  // A reply that is only the value has no words to weigh.
  if (before === "" && after === "" && !inAside) return standing;
  const mark = markOf(before, after);
  // Set out as a block after another value, "it would look like this" may be a second try.
  if (mark) return mark === "supposition" && standsAlone(around) ? "variant" : "example";
  if (standing === "variant") return standing;
  if (!reading.fault && isTemplate(reading.value, before, after)) return "example";
  if (standing === "answer" && !inAside && !isQuoted(before, after)) return standing;
  // However it is dressed, a correction must not yield to what it corrects.
  return isLater && findCorrection(before) ? "answer" : "aside";
}

/** `{"items": [...]}` and `{"name": <name>}` show a shape; `[1, 2, ...]` is an answer with items left out. */
function standingOfBroken({ fault }: Broken): Standing {
  const place = fault.path?.at(-1);
  const isWholeMember = place === 0 || typeof place === "string";
  return fault.code === "placeholder" || (fault.code === "ellipsis" && isWholeMember) ? "aside" : "answer";
}

function standingOfWhole({ value, hasBareWords = false }: Whole, around: Surroundings): Standing {
  if (!Array.isArray(value)) {
    const members = Object.values(value as object);
    if (members.length === 0) return standingOfEmpty(around);
    return members.every(isPlaceholder) ? "aside" : "answer";
  }
  // `[[Main page]]` is a wiki link, and counts as `[Main page]` does.
  const items: readonly unknown[] =
    hasBareWords && value.length === 1 && Array.isArray(value[0]) ? value[0] : value;
  if (items.length > 0 && items.every(isPlaceholder)) return "aside";
  return items.some(isContainer) ? "answer" : standingOfFlatList(items, hasBareWords, around);
}

/** Prose is full of things that read as flat lists: `[1]`, `[sic]`, `rows[0]`, `string[]`, `[a link](…)`, `- [ ]`. */
function standingOfFlatList(
  items: readonly unknown[],
  hasBareWords: boolean,
  around: Surroundings,
): Standing {
  const { before, after } = around;
  if (hasBareWords && items.length === 1 && !around.fenced) return "prose";
  if (standsAlone(around)) return "answer";
  if (/[\w)]$/.test(before) || /^[(:]/.test(after)) return "prose";
  if (items.length === 0) return standingOfEmpty(around);
  if (around.wantsObject && !AFTER_COLON.test(before)) return "prose";
  if (!hasBareWords && !items.every(isCitationNumber)) return "answer";
  return isIntroduced(before) || (items.length > 1 && startsLine(around)) ? "answer" : "prose";
}

const AFTER_COLON = /[:：][\s*`]*$/;
const AFTER_ONE_WORD = /^\s*(?:\w+ |[*`]+)$/;
const NOTHING_MORE = /^[\s*`.。]*$/;

/** Talk about code is full of `[]` and `{}`, and so is a list of checkboxes. Nearly every list schema would take one. */
function standingOfEmpty(around: Surroundings): Standing {
  const { before, after, inAside, isLater } = around;
  if (standsAlone(around) || (/<[\w-]+>\s*$/.test(before) && /^\s*<\//.test(after))) return "answer";
  if (inAside) return "prose";
  const isLedTo = AFTER_COLON.test(before) || (!isLater && AFTER_ONE_WORD.test(before));
  if (isLedTo && NOTHING_MORE.test(after)) return "answer";
  return isLater && isIntroduced(before) && /^[*`.。]*(?:\n|$)/.test(after) ? "variant" : "prose";
}

function standsAlone(around: Surroundings): boolean {
  const startsFence = around.fenced && /`\w*\s*$/.test(around.before);
  return (startsFence || startsLine(around)) && LINE_END.test(around.after);
}

function startsLine({ before, isLater }: Surroundings): boolean {
  return lastLine(before).trim() === "" && (!isLater || before.includes("\n"));
}

function isIntroduced(before: string): boolean {
  return findIntroduction(before) !== null && !findCitationLead(before);
}

function isQuoted(before: string, after: string): boolean {
  if (before.endsWith("'") && after.startsWith("'")) return true;
  return /^[^"“\n]*["”](?!\w)/.test(after) && /(?:^|[\s(])["“][^"”]*$/.test(lastLine(before));
}

function isCitationNumber(item: unknown): boolean {
  return typeof item === "number" && Number.isInteger(item) && item >= 0;
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}

const PLACEHOLDER = /^(?:<[^<>]+>|\.\.\.|…|string|number)$/;
const SLOT = /^(?:<[^<>]+>|\[[A-Za-z][^[\]]+\]|\{\{[^{}]+\}\}|\.\.\.|…|string|number|YOUR_\w+)$/;
const MAX_MEMBERS = 200;

function isPlaceholder(member: unknown): boolean {
  return typeof member === "string" && PLACEHOLDER.test(member);
}

/** Every string in the value is a slot such as `"<name>"`, and the words around it speak of a form to fill. */
function isTemplate(value: unknown, before: string, after: string): boolean {
  return holdsOnlySlots(value) && findForm(`${before} ${after}`) !== null;
}

/** Depth first, since the first real string settles it. */
function holdsOnlySlots(value: unknown): boolean {
  let room = MAX_MEMBERS;
  let hasSlot = false;
  function mayBeForm(member: unknown): boolean {
    if (room-- === 0) return false;
    if (typeof member === "string") return (hasSlot = SLOT.test(member));
    return !isContainer(member) || (Array.isArray(member) ? member : Object.values(member)).every(mayBeForm);
  }
  return mayBeForm(value) && hasSlot;
}
