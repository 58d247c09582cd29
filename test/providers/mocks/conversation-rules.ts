/** A turn on the wire, reduced to what the providers' rules are about. */
export interface WireTurn {
  /** "call" where each call of a turn is an item of its own. */
  role: string;
  text: string;
  calls: string[];
  answers: string[];
}

/** The first rule that a conversation breaks. Every provider wants its tool calls answered at once. */
export function brokenRule(
  turns: WireTurn[],
  { noEmptyTurn = false, userLast = false, alternate = false } = {},
) {
  let open: string[] = [];
  for (const [index, { role, text, calls, answers }] of turns.entries()) {
    if (!text.isWellFormed()) return "a lone surrogate";
    if (answers.some((id) => !open.includes(id))) return "a tool result without its call";
    if (open.length > 0 && answers.length === 0 && role !== "call") return "an unanswered tool call";
    if (noEmptyTurn && !text.trim() && calls.length + answers.length === 0) return "an empty turn";
    if (alternate && role === turns[index - 1]?.role) return "roles must alternate";
    // Gemini's calls go by their tool's name, so an answer closes only one of them.
    for (const id of answers) open = open.toSpliced(open.indexOf(id), 1);
    open = [...open, ...calls];
  }
  if (open.length > 0) return "an unanswered tool call";
  return userLast && turns.at(-1).role !== "user" ? "the last turn must be the user's" : undefined;
}

export const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
export const pluck = (parts, pick) => (Array.isArray(parts) ? parts.flatMap((part) => pick(part) || []) : []);
