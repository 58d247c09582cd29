import { isContainer } from "../repair/same-value.js";

const PLACEHOLDER = /^(?:<[^<>]+>|\.\.\.|…|string|number)$/;
const SLOT = /^(?:<[^<>]+>|\[[A-Za-z][^[\]]+\]|\{\{[^{}]+\}\}|\.\.\.|…|string|number|YOUR_\w+)$/;
const CUE = /\b(?:template|format|layout|structure|skeleton|schema|placeholders?|fill|replace)\b/i;
const MAX_MEMBERS = 200;

export function isPlaceholder(member: unknown): boolean {
  return typeof member === "string" && PLACEHOLDER.test(member);
}

/** Every string in the value is a slot such as `"<name>"`, and the words around it speak of a form to fill. */
export function isTemplate(value: unknown, before: string, after: string): boolean {
  return (CUE.test(before) || CUE.test(after)) && holdsOnlySlots(value);
}

function holdsOnlySlots(value: unknown): boolean {
  const members = [value];
  let hasSlot = false;
  for (const member of members) {
    if (typeof member === "string") {
      if (!SLOT.test(member)) return false;
      hasSlot = true;
    } else if (isContainer(member)) {
      for (const inner of Object.values(member)) if (members.push(inner) > MAX_MEMBERS) return false;
    }
  }
  return hasSlot;
}
