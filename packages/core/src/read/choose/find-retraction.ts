import type { Target } from "../../types/target.js";
import { cueSearch } from "../cues.js";
import type { Fault } from "../repair/faults.js";
import { matchFrom } from "../repair/look-ahead.js";
import { findOtherAnswer } from "./find-other-answer.js";

/** So much of the words after a value is weighed, at each end of them. */
const REACH = 2000;
const SENTENCE = /[\p{L}\p{N}](?:[^\n.!?。！？।]|[.!?](?=[^\s.]))*[.!?。！？।]?/gu;
const LETTER = /[a-z\u00c0-\uffff]/i;

/** Words after the value that take it back, or that give another answer, without giving JSON that fits. */
export function findRetraction(
  text: string,
  end: number,
  value: unknown,
  expectedAt?: Target<unknown>["expectedAt"],
): Fault | undefined {
  const head = text.slice(end, end + REACH);
  if (!LETTER.test(head)) return undefined;
  const tailStart = Math.max(end, text.length - REACH);
  const tail = text.slice(tailStart);
  const withdrawn = findWithdrawal(head);
  if (withdrawn !== undefined) return { code: "retracted", offset: end + withdrawn };
  const late =
    (tailStart > end ? findWithdrawal(tail) : undefined) ??
    findOtherAnswer(sentencesOf(tail), value, expectedAt);
  return late === undefined ? undefined : { code: "retracted", offset: tailStart + late };
}

/** Not `matchAll`, whose copy of the pattern costs more than a short search. */
function sentencesOf(prose: string): RegExpExecArray[] {
  const sentences: RegExpExecArray[] = [];
  for (let next = matchFrom(SENTENCE, prose, 0); next; next = SENTENCE.exec(prose)) sentences.push(next);
  return sentences;
}

const PAUSE = "[*_]{0,2} ?(?:[,.!:…—–，。！：、،]|- |$)";
const findSecondThought = cueSearch(
  (cue) =>
    `^(?:${cue("withdrawal")}|((?:${cue("halt")}|${cue("hesitation")}, ${cue("hesitation")})${PAUSE}|${cue("hesitation")}, ${cue("correction")})|(${cue("hesitation")}${PAUSE}))`,
);
const findError = cueSearch((cue) => `${cue("error")}|${cue("withdrawal")}|${cue("halt")}${PAUSE}`);
const findConfirmation = cueSearch((cue) => cue("confirmation"));
const findCondition = cueSearch((cue) => cue("condition"));

function findWithdrawal(prose: string): number | undefined {
  for (const { index } of sentencesOf(prose)) {
    const rest = prose.slice(index, index + 300);
    const [thought, halt, hesitation] = findSecondThought(rest) ?? [];
    if (thought === undefined) continue;
    if (halt === undefined && hesitation === undefined) return index;
    const line = rest.slice(thought.length, thought.length + 160).split("\n")[0] ?? "";
    const error = findError(line);
    // "Sorry, if this is wrong" takes nothing back.
    if (error && !findCondition(line.slice(0, error.index))) return index;
    if (halt !== undefined && !findConfirmation(rest)) return index;
  }
  return undefined;
}

const IN_SENTENCE = /[\p{L},] ?`?$/u;
const findBut = cueSearch((cue) => `^[^\\n]{0,60}${cue("contrast")}|${cue("unable")}`);

/** A value in the run of a sentence is only talked about, if the reply goes on to object or to ask for its input. */
export function findObjection(text: string, start: number, end: number): Fault | undefined {
  const objects =
    IN_SENTENCE.test(text.slice(Math.max(0, start - 3), start)) && findBut(text.slice(end, end + 200));
  return objects ? { code: "retracted", offset: end } : undefined;
}
