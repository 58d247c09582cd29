import { cueSearch } from "../text/cues.js";
import type { Fault } from "../repair/faults.js";
import { skipSpaceBack } from "../text/marks.js";

const findDangling = cueSearch((cue) => `[,，、،;:：(（=+—]$|${cue("dangling")}$`);
const findSignOff = cueSearch((cue) => cue("signOff"));
const findDeliberation = cueSearch((cue) => `${cue("deliberation")}|^${cue("contrast")}`);

const OPEN_END = /[\p{L}\p{N}\p{Mc},，、،;:：(（=+—]\p{Mn}*$/u;
const ADDRESS_END = /[/@]\S*\.\S*$|:\/\/\S*$/;
const SENTENCE_BREAK = /[.!?] +|[。！？।]|\n/;
const CLAUSE_BREAK = /[.!?,;] |[。！？।，、\n]/;
const LIST_MARK = /^\s*(?:[-*•]|\d+[.)]) /;
const STEP = /^\s*(\d+)[.)] /gm;
const REACH = 600;
const OPEN_PARENTHESIS = /[(（][^()（）]+$/;
/** How long a closing remark may be after a value that a colon presents, and after one that nothing does. */
const REMARK_LENGTH = 120;
const BARE_REMARK_LENGTH = 30;

/**
 * For a value that follows prose, in a reply that may have been cut: whether the prose goes on after it and breaks off.
 * Then the value is a draft in reasoning that has no tags.
 */
export function findCutDraft(text: string, start: number, end: number): Fault | undefined {
  const textEnd = skipSpaceBack(text, text.length);
  if (!OPEN_END.test(text.slice(Math.max(end, textEnd - 3), textEnd))) return undefined;
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(Math.max(end, textEnd - REACH), textEnd);
  return breaksOff(before, after) ? { code: "cut-draft", offset: text.length } : undefined;
}

function breaksOff(before: string, after: string): boolean {
  const line = after.slice(after.lastIndexOf("\n") + 1);
  const sentences = line.replace(LIST_MARK, "").split(SENTENCE_BREAK);
  const last = sentences.at(-1) ?? "";
  if (ADDRESS_END.test(line.slice(-100))) return false;
  // A lone capital is a name, as in "plan A".
  if (findDangling(last) && !/ [A-Z]$/.test(last)) return true;
  const closing = after.split(SENTENCE_BREAK).slice(-2);
  if (findSignOff(last) || (last.length < 30 && closing.some(findSignOff))) return false;
  const lead =
    before
      .replace(/(?:```\w*)?\s*$/, "")
      .trimEnd()
      .split(SENTENCE_BREAK)
      .at(-1) ?? "";
  const clauses = [/[.。]$/.test(lead) ? "" : lead, ...after.split(CLAUSE_BREAK)];
  if (clauses.some((clause) => findDeliberation(clause.trim()))) return true;
  // Whoever ended one sentence with a full stop would have ended the next so too.
  if (sentences.length > 1 || continuesSteps(before, after)) return true;
  if (OPEN_PARENTHESIS.test(line)) return true;
  if (!/[:：]\W{0,3}$/.test(lead)) return widthOf(line) > BARE_REMARK_LENGTH;
  return !LIST_MARK.test(line) && widthOf(line) > REMARK_LENGTH;
}

/** The value stands in a numbered step, and others follow. */
function continuesSteps(before: string, after: string): boolean {
  const [next] = after.matchAll(STEP);
  const previous = [...before.matchAll(STEP)].at(-1);
  return Number(next?.[1]) === Number(previous?.[1]) + 1;
}

/** A Chinese or Japanese character says as much as three letters. */
function widthOf(line: string): number {
  return line.replace(/[\u3040-\u9fff]/g, "...").length;
}
