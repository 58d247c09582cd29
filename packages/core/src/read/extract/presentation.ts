import { isContainer } from "../../json/same-value.js";
import type { Broken, Reading, Whole } from "../repair/reading.js";
import { cueSearch } from "../text/cues.js";

/**
 * How a reply presents a value. An `aside` yields to any `answer`;
 * an `example`, or `prose` that merely has brackets, is never taken.
 * Nor is a `variant`, but it casts doubt on an answer before it.
 */
export type Presentation = "answer" | "aside" | "variant" | "example" | "prose";

/** The text on both sides of a value, clipped. `before` goes back no further than the previous value. */
interface Surroundings {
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
export function presentationOf(reading: Reading, around: Surroundings): Presentation {
  const { before, after, inAside, isLater } = around;
  const presentedAs = reading.fault ? presentationOfBroken(reading) : presentationOfWhole(reading, around);
  if (presentedAs === "prose") return presentedAs;
  // A reply that is only the value has no words to weigh.
  if (before === "" && after === "" && !inAside) return presentedAs;
  const caveat = caveatOf(before, after);
  // Set out as a block after another value, "it would look like this" may be a second try.
  if (caveat) return caveat === "supposition" && standsAlone(around) ? "variant" : "example";
  if (presentedAs === "variant") return presentedAs;
  if (!reading.fault && isTemplate(reading.value, before, after)) return "example";
  if (presentedAs === "answer" && !inAside && !isQuoted(before, after)) return presentedAs;
  // However it is dressed, a correction must not yield to what it corrects.
  return isLater && findCorrection(before) ? "answer" : "aside";
}

/** `{"items": [...]}` and `{"name": <name>}` show a shape; `[1, 2, ...]` is an answer with items left out. */
function presentationOfBroken({ fault }: Broken): Presentation {
  const step = fault.path?.at(-1);
  const isWholeMember = step === 0 || typeof step === "string";
  return fault.code === "placeholder" || (fault.code === "ellipsis" && isWholeMember) ? "aside" : "answer";
}

function presentationOfWhole({ value, hasBareWords = false }: Whole, around: Surroundings): Presentation {
  if (!Array.isArray(value)) {
    const members = Object.values(value as object);
    if (members.length === 0) return presentationOfEmpty(around);
    return members.every(isPlaceholder) ? "aside" : "answer";
  }
  // `[[Main page]]` is a wiki link, and counts as `[Main page]` does.
  const items: readonly unknown[] =
    hasBareWords && value.length === 1 && Array.isArray(value[0]) ? value[0] : value;
  if (items.length > 0 && items.every(isPlaceholder)) return "aside";
  return items.some(isContainer) ? "answer" : presentationOfFlatList(items, hasBareWords, around);
}

/** Prose is full of things that read as flat lists: `[1]`, `[sic]`, `rows[0]`, `string[]`, `[a link](…)`, `- [ ]`. */
function presentationOfFlatList(
  items: readonly unknown[],
  hasBareWords: boolean,
  around: Surroundings,
): Presentation {
  const { before, after } = around;
  if (hasBareWords && items.length === 1 && !around.fenced) return "prose";
  if (standsAlone(around)) return "answer";
  if (/[\w)]$/.test(before) || /^[(:]/.test(after)) return "prose";
  if (items.length === 0) return presentationOfEmpty(around);
  if (around.wantsObject && !AFTER_COLON.test(before)) return "prose";
  if (!hasBareWords && !items.every(isCitationNumber)) return "answer";
  return isIntroduced(before) || (items.length > 1 && startsLine(around)) ? "answer" : "prose";
}

const AFTER_COLON = /[:：][\s*`]*$/;
const AFTER_ONE_WORD = /^\s*(?:\w+ |[*`]+)$/;
const NOTHING_MORE = /^[\s*`.。]*$/;

/** Talk about code is full of `[]` and `{}`, and so is a list of checkboxes. Nearly every list schema would take one. */
function presentationOfEmpty(around: Surroundings): Presentation {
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

const findCaveat = cueSearch((cue) => `${cue("example")}|${cue("supposition")}`);
const findSupposition = cueSearch((cue) => cue("supposition"));
const findExample = cueSearch((cue) => cue("example"));
const findAnnouncement = cueSearch((cue) => `^(?:\\S+ ){0,3}${cue("example")}(?![,，、])(?: \\S+){0,6}$`);
const findConditional = cueSearch((cue) => cue("conditional"));
const findUnable = cueSearch((cue) => cue("unable"));
const findRealAnswer = cueSearch((cue) => cue("realAnswer"));
/** One that ends in a colon is about what follows it. */
const findDisclaimer = cueSearch(
  (cue) =>
    `^(?:[\\s\`~]*[^\\n.!?。{[:]{1,100}[.!?。])?[\\s\`~(（*_>]*(?:${cue("remarkLabel")}\\W{1,4})?${cue("disclaimer")}(?![^\\n]*[:：]\\s*(?:$|[\`{[]))`,
);

const FENCE_OPENER = /(?:`{3,}|~{3,})[\w-]*\s*(?:\/\/.*\s*)?$/;
/** A remark such as "(e.g. dates)" is about something else, unlike "(example)". */
const REMARK = /[(（]([^()（）]*)[)）]/g;
const SENTENCE_END = /(?<!\b(?:e\.g|z\. ?b|z|p|ej|np|bijv))[.!?] +(?=\S)|[。！？](?=\S)/i;
/** "For example, ß becomes ss." has given its example already. */
const WHOLE_CLAUSE = /^[,，、].{12,}[.。]$/;
const DECORATION = /^[\s#*_>/`¿¡-]+|[*_`]+(?=[:：]?$)/g;
const WORD = /[a-z\u00c0-\uffff]/i;

/** An `example` only shows what a value looks like. A `supposition` says what it would be. */
type Caveat = "example" | "supposition";

/** What the sentence before a value, or the words right after it, say against its being the answer. */
function caveatOf(before: string, after: string): Caveat | undefined {
  if (WORD.test(after) && findDisclaimer(after)) return "example";
  const fence = before.search(FENCE_OPENER);
  if (fence < 0) return caveatOfLead(before);
  return caveatOfLead(before.slice(0, fence)) ?? caveatOfLead(before.slice(fence).split("//")[1] ?? "");
}

function caveatOfLead(lead: string): Caveat | undefined {
  if (!WORD.test(lead)) return undefined;
  const text = lead.trimEnd();
  const line = text
    .slice(text.lastIndexOf("\n") + 1)
    .replace(REMARK, (_, remark: string) => (isBareCaveat(remark) ? ` ${remark} ` : ""));
  const [last = "", ...earlier] = line
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim().replace(DECORATION, ""))
    .reverse();
  const caveat = findCaveat(last);
  const rest = last.slice(caveat ? caveat.index + caveat[0].length : 0);
  if (findRealAnswer(rest)) return undefined;
  const isConditional = findConditional(last) !== null;
  if (caveat && (isConditional || caveat.index > 0 || !WHOLE_CLAUSE.test(rest)))
    return findExample(last) ? "example" : "supposition";
  // "Here is an example. Put in your own count." goes on about the same value.
  for (const sentence of earlier) {
    if (findRealAnswer(sentence)) break;
    if (findAnnouncement(sentence)) return "example";
    if (isConditional ? findCaveat(sentence) : last.length < 15 && findSupposition(sentence))
      return "supposition";
  }
  return isConditional && findUnable(text) ? "supposition" : undefined;
}

/** The words are a caveat and at most one word more, as in "example only". */
function isBareCaveat(words: string): boolean {
  const caveat = findExample(words);
  return caveat !== null && !caveat[0].includes(".") && words.length - caveat[0].length <= 5;
}
