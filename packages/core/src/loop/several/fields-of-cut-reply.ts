import { evaluate } from "../../contract/evaluate.js";
import { isPlainObject } from "../../json/paths.js";
import { readLeniently } from "../../read/repair/read-leniently.js";
import type { AttemptReport } from "../../types/attempt-record.js";
import type { VisitSetup } from "../visit.js";
import type { ListField } from "./list-field.js";

const LIST_OPENING = /("[^"\\\n]*")\s*:\s*\[/g;

/**
 * The other fields of a reply that was cut off, if all that the schema names stand before the list.
 * Its text is closed there and read as any reply is. `partial` has lost what a check needs, such as a number's spelling.
 */
export async function fieldsOfCutReply<T>(
  cut: AttemptReport | undefined,
  field: ListField,
  { output, context }: VisitSetup<T>,
): Promise<unknown> {
  const { keys } = output.target;
  const [key, ...deeper] = field.at;
  if (!cut || !keys || deeper.length > 0 || !isModelsText(cut)) return undefined;
  if (!isPlainObject(cut.partial) || Object.keys(cut.partial).at(-1) !== key) return undefined;
  const [opening, another] = [...cut.reply.matchAll(LIST_OPENING)].filter(
    ([, name]) => name === JSON.stringify(key),
  );
  if (!opening || another) return undefined;
  const itemsStart = opening.index + opening[0].length;
  // After a list that is closed, the reply may have gone on to take its fields back.
  const list = readLeniently(cut.reply, itemsStart - 1, { maxDepth: output.settings.limits.maxDepth });
  if (list.fault?.offset !== cut.reply.length) return undefined;
  const text = `${cut.reply.slice(0, itemsStart)}]}`;
  const verdict = await evaluate({ text }, field.fieldsContract(output), { context });
  // After prose, it may be a draft in reasoning that has no tags.
  if (verdict.repairs.some(({ code }) => code === "prose")) return undefined;
  const isWhole = verdict.ok && [...keys].every((name) => Object.hasOwn(verdict.value as object, name));
  return isWhole ? verdict.value : undefined;
}

/** A call's arguments may have come parsed, with a long number rounded. */
function isModelsText({ form, reply }: AttemptReport): boolean {
  return form === undefined || (form === "tool-call" && !/\d{16}/.test(reply));
}
