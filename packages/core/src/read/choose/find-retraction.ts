import { isContainer } from "../../json/same-value.js";
import type { Target } from "../../types/target.js";
import type { Path } from "../../types/verdict.js";
import type { Fault } from "../repair/faults.js";
import { cueSearch } from "../text/cues.js";
import { matchFrom } from "../text/marks.js";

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

type ExpectedAt = Target<unknown>["expectedAt"];

const NUMBER = /(?<![\d.])-?\d+(?:[.,]\d+)*/g;
const QUOTE = "[\"'`*“”]{0,3}";
const findConclusion = cueSearch(
  (cue) => `(?:${cue("conclusion")}|\\bboxed(?=\\{))(?![^]*${cue("conclusion")})`,
);
const findStatement = cueSearch(
  (cue) =>
    `^(?:${cue("filler")}[,，:*]{0,3} ?){0,4}${QUOTE}([^\\s"'\`*“”]{1,40}?(?: [a-z]{1,20}?)??)${QUOTE} ?(?:${cue("copula")}|=) ?(?=\\S)`,
);
const findRejected = cueSearch((cue) => `[,，(] ?${cue("negation")} ?\\W{0,3}(?=\\d)`);
const CLAUSE_END = /[;(]|, (?!\d)|，/;

/** A scalar in the value, with the key that it stands under. */
interface Field {
  readonly name: string;
  readonly path: Path;
  readonly value: unknown;
}

/** The last sentence that states the answer, or a field of the value, states something else. */
function findOtherAnswer(
  sentences: readonly RegExpExecArray[],
  value: unknown,
  expectedAt: ExpectedAt,
): number | undefined {
  let fields: Field[] | undefined;
  const settled = new Set<string>();
  for (const { 0: sentence, index } of sentences.toReversed()) {
    const conclusion = /\d/.test(sentence) ? findConclusion(sentence) : null;
    const statement = conclusion ?? findStatement(sentence);
    if (!statement) continue;
    const name = conclusion ? "" : nameOf(statement[1] ?? "");
    fields ??= fieldsOf(value);
    const meant = conclusion ? fields : fields.filter((field) => field.name === name);
    if (meant.length === 0 || settled.has(name) || findCondition(sentence)) continue;
    settled.add(name);
    const said = statement.input.slice(statement.index + statement[0].length);
    const claim = said.slice(0, findRejected(said)?.index);
    if (givesOtherNumber(claim, meant, !conclusion)) return index;
    if (!conclusion && givesOtherWord(claim, meant, expectedAt)) return index;
  }
  return undefined;
}

function givesOtherNumber(claim: string, fields: readonly Field[], mustLead: boolean): boolean {
  // "The total is the sum of 3 lines" gives no total, and "the fee is 2% of it" no fee.
  if (!(mustLead ? /^\W{0,4}\d[\d.,]*(?![\d.,]*\s?%)/ : /^(?:\W{0,9}|\W{0,4}\\\w+\{)\d/).test(claim))
    return false;
  if (mustLead && (claim.split(CLAUSE_END)[0] ?? "").split(" ").length > 3) return false;
  const held = fields.flatMap(({ value }) => (String(value).length > 40 ? [] : numbersIn(String(value))));
  return held.length > 0 && !numbersIn(claim).some((said) => held.some((number) => agrees(said, number)));
}

/** Each number with its comma read both ways, as a decimal mark and between thousands. */
function numbersIn(text: string): number[] {
  return (text.replaceAll("{,}", ",").match(NUMBER) ?? []).flatMap((number) => [
    Number(number.replaceAll(",", "")),
    ...(number.includes(",") ? [Number(number.replaceAll(".", "").replace(",", "."))] : []),
  ]);
}

/** The same, but for rounding or a percentage. */
function agrees(said: number, held: number): boolean {
  const decimals = (number: number): number => Math.min(String(number).split(".")[1]?.length ?? 0, 12);
  const digits = Math.min(decimals(said), decimals(held));
  return said.toFixed(digits) === held.toFixed(digits) || Math.abs(said - held * 100) < 1e-9;
}

/** The claim is one word, and another of the field's own: the other boolean, or another value of its enum. */
function givesOtherWord(claim: string, fields: readonly Field[], expectedAt: ExpectedAt): boolean {
  const word = /^["'`*“]*([\p{L}_-]+)["'`*”]*(?:[.!,;。]|$)/u.exec(claim)?.[1];
  if (word === undefined || fields.some(({ value }) => nameOf(String(value)) === nameOf(word))) return false;
  return fields.some(({ path, value }) =>
    typeof value === "boolean" ? /^(?:true|false)$/i.test(word) : expectedAt?.(path)?.namesValue(word),
  );
}

const MAX_FIELDS = 500;

/** Nothing for a value too large to be summed up in a sentence. */
function fieldsOf(value: unknown): Field[] {
  const members: Field[] = [{ name: "", path: [], value }];
  for (const { name, path, value: member } of members) {
    if (!isContainer(member)) continue;
    const isList = Array.isArray(member);
    for (const [key, inner] of Object.entries(member)) {
      const field = {
        name: isList ? name : nameOf(key),
        path: [...path, isList ? Number(key) : key],
        value: inner,
      };
      if (members.push(field) > MAX_FIELDS) return [];
    }
  }
  return members.filter((member) => !isContainer(member.value));
}

function nameOf(words: string): string {
  return words.toLowerCase().replace(/[\s_-]/g, "");
}
