import { cueSearch } from "../cues.js";

const findMark = cueSearch((cue) => `${cue("example")}|${cue("supposition")}`);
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
export type Mark = "example" | "supposition";

/** What the sentence before a value, or the words right after it, say against its being the answer. */
export function markOf(before: string, after: string): Mark | undefined {
  if (WORD.test(after) && findDisclaimer(after)) return "example";
  const fence = before.search(FENCE_OPENER);
  if (fence < 0) return markOfLead(before);
  return markOfLead(before.slice(0, fence)) ?? markOfLead(before.slice(fence).split("//")[1] ?? "");
}

function markOfLead(lead: string): Mark | undefined {
  if (!WORD.test(lead)) return undefined;
  const text = lead.trimEnd();
  const line = text
    .slice(text.lastIndexOf("\n") + 1)
    .replace(REMARK, (_, remark: string) => (isBareMark(remark) ? ` ${remark} ` : ""));
  const [last = "", ...earlier] = line
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim().replace(DECORATION, ""))
    .reverse();
  const mark = findMark(last);
  const rest = last.slice(mark ? mark.index + mark[0].length : 0);
  if (findRealAnswer(rest)) return undefined;
  const isConditional = findConditional(last) !== null;
  if (mark && (isConditional || mark.index > 0 || !WHOLE_CLAUSE.test(rest)))
    return findExample(last) ? "example" : "supposition";
  // "Here is an example. Put in your own count." goes on about the same value.
  for (const sentence of earlier) {
    if (findRealAnswer(sentence)) break;
    if (findAnnouncement(sentence)) return "example";
    if (isConditional ? findMark(sentence) : last.length < 15 && findSupposition(sentence))
      return "supposition";
  }
  return isConditional && findUnable(text) ? "supposition" : undefined;
}

/** The words are a mark and at most one word more, as in "example only". */
function isBareMark(words: string): boolean {
  const mark = findExample(words);
  return mark !== null && !mark[0].includes(".") && words.length - mark[0].length <= 5;
}
