import type { CompiledContract } from "../../contract/contract.js";
import { evaluate } from "../../contract/evaluate.js";
import { toJson } from "../../json/text.js";
import type { ModelReply } from "../../reply/model-reply.js";
import { readReturned } from "../../reply/read-returned.js";
import type { Issue, Verdict } from "../../types/verdict.js";
import { unlistedIn } from "../../validate/shortlist.js";
import { OUT_OF_TIME } from "../budget.js";
import type { VisitState } from "../visit.js";
import type { Fault, PieceReader } from "./piece-reader.js";
import type { OpenPiece } from "./pieces.js";

/** Holds the joined value to the whole contract. Gives nothing if there is more to do, or the visit was stopped. */
export async function joinList<T>(reader: PieceReader<T>): Promise<VisitState<T> | undefined> {
  const { pieces, subVisits } = reader;
  const rows = pieces.rows();
  const value = pieces.joined(rows);
  const draft = toJson(value);
  const verdict = await subVisits.timed("while the joined list was checked", (signal) =>
    checkJoined(reader, value, draft, signal),
  );
  if (verdict === OUT_OF_TIME) return undefined;
  if (!verdict.ok) {
    await sendBack(reader, verdict);
    return undefined;
  }
  const { setAside } = pieces;
  if (setAside.length === 0)
    return { status: "ok", attempts: [], value: verdict.value, verdict, draft, list: pieces.progress };
  const issues = setAside.flatMap((each) => each.issues);
  return { status: "incomplete", attempts: [], issues, draft, partial: value, rest: { verdict, setAside } };
}

async function checkJoined<T>(
  { visit: { output, context }, subVisits }: PieceReader<T>,
  value: unknown,
  text: string,
  signal: AbortSignal,
): Promise<Verdict<T>> {
  // A function may have parsed its replies with this schema, and only the whole shows what that would do twice.
  const wasParsed = subVisits.attempts.some(({ form }) => form === "value" || form === "prose");
  const reply: ModelReply = {
    text,
    parsed: { value, isVerbatim: true },
    vet: wasParsed ? readReturned(value, output.target).vet : undefined,
  };
  // The limit is for one reply.
  const settings = { ...output.settings, limits: { ...output.settings.limits, maxLength: Infinity } };
  return evaluate(reply, { ...output, settings } as CompiledContract<T>, { context, signal });
}

/** An issue in an item goes to that item's piece. Any other waits for those, and then goes to the other fields. */
export async function sendBack<T>(reader: PieceReader<T>, { failure, issues }: Fault): Promise<void> {
  const { pieces, subVisits, plan } = reader;
  if (failure === "denied" || failure === "clarify") return subVisits.fail(issues, failure);
  const rows = pieces.rows().filter((row) => !row.issues);
  const byPiece = new Map<OpenPiece, Issue[]>();
  for (const issue of issues) {
    const row = rows[pieces.field.indexOf(issue) ?? -1];
    if (!row) continue;
    if (!byPiece.has(row.piece)) byPiece.set(row.piece, []);
    byPiece.get(row.piece)?.push(pieces.field.atIndex(issue, row.inPiece));
  }
  if (byPiece.size === 0) {
    // With items taken out, a total is wrong for good reason, and must not be changed to fit.
    if (!pieces.fields || pieces.asideCount > 0)
      return subVisits.fail([...issues, ...pieces.setAside.flatMap((each) => each.issues)]);
    const told = issues
      .filter((issue) => unlistedIn(issue) === 0)
      .map((issue) => withoutSums(issue, failure));
    return reader.recheck(pieces.fields, { failure, issues: told }, issues);
  }
  for (const [piece, found] of byPiece) {
    if (piece.aside) pieces.putAside(piece, found);
    else if (!subVisits.isStopped) await reader.recheck(piece, { failure, issues: found });
  }
  if (pieces.asideCount > plan.setAside) subVisits.fail(issues);
}

/**
 * The call for the other fields cannot bring back a lost row. Told what the rows sum to, it could only write that as
 * the total. So it hears no number from a check of the application's, and must read the field from the source.
 */
function withoutSums(issue: Issue, failure: Fault["failure"]): Issue {
  if (failure === "schema" && issue.expected !== undefined) return issue;
  const { code, path, message, suggestion } = issue;
  const blank = (text: string): string => text.replace(/\d+(?:[.,]\d+)*/g, "…");
  const advice = "copy the fields from the source again, and change none to make this check pass";
  return { code, path, message: blank(message), suggestion: suggestion ? blank(suggestion) : advice };
}
