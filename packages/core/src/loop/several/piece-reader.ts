import { isInDoubt } from "../../corrections/correction.js";
import { redactReply } from "../../feedback/redaction.js";
import { toJson } from "../../json/text.js";
import type { ModelReply } from "../../reply/model-reply.js";
import type { Issue, Rejected } from "../../types/verdict.js";
import { nextQuestion, type Settled, takeAttempt } from "../attempt.js";
import type { Stopped, SubVisit, VisitSetup } from "../visit.js";
import type { ListField } from "./list-field.js";
import type { ListPlan } from "./options.js";
import type { OpenPiece, Pieces } from "./pieces.js";
import { limitIssue, type SubVisits, wholeReplyOf } from "./sub-visits.js";

/** Along retry edges, a round of pieces takes at most this many steps. Three rounds then fit LangGraph's limit of 25. */
const STEPS_FOR_A_ROUND = 6;

const OUT_OF_TOKENS = limitIssue("the token budget ran out before the list was whole", "tokenBudget");

/** Why a value is not accepted. */
export type Fault = Pick<Rejected, "failure" | "issues">;

/** Makes the attempts of a list's pieces, and keeps what each has come to. */
export class PieceReader<T> {
  constructor(
    readonly visit: VisitSetup<T>,
    readonly plan: ListPlan,
    readonly subVisits: SubVisits<T>,
    readonly pieces: Pieces,
    private readonly notes: readonly string[] = [],
  ) {}

  /** One at a time until a size has fitted, so that few replies are wasted. A step of a graph takes only some. */
  async askWaiting(isStepwise: boolean): Promise<void> {
    const { subVisits, pieces, plan } = this;
    let quota = isStepwise ? Math.max(plan.concurrency, pieces.all.length / STEPS_FOR_A_ROUND) : Infinity;
    let running = 0;
    const askAndGoOn = async (piece: OpenPiece): Promise<void> => {
      running++;
      quota--;
      // Finding a size must not use up the graph's steps.
      if ((await this.#ask(piece)) === "halved") quota++;
      running--;
      await fillUp();
    };
    const fillUp = async (): Promise<void> => {
      if (pieces.all.length > plan.maxParts)
        subVisits.fail([limitIssue(`the source needs more than ${plan.maxParts} pieces`, "list.maxParts")]);
      const width = pieces.size === undefined ? 1 : plan.concurrency;
      const count = subVisits.hasTokens && !subVisits.isStopped ? Math.min(width - running, quota) : 0;
      await Promise.all(pieces.takeWaiting(Math.ceil(count)).map(askAndGoOn));
    };
    pieces.lineUp();
    await fillUp();
    if (!pieces.areRead && !subVisits.hasTokens) subVisits.fail([OUT_OF_TOKENS]);
  }

  async #ask(piece: OpenPiece): Promise<"halved" | undefined> {
    const { subVisits, pieces } = this;
    pieces.begin(piece, subVisits.attemptCount);
    const isFields = piece === pieces.fields;
    let wasShown = isFields || pieces.all.length === 1;
    const setup = this.#setupFor(piece, { onSourceRead: () => (wasShown = true) });
    const notes = isFields ? [...this.notes, askForFields(pieces.field)] : this.notes;
    const progress = { attempts: subVisits.attemptsOf(piece), draft: piece.draft, notes };
    delete piece.draft;
    const settled = await subVisits.run(setup, progress, (each) => isHalved(setup, each));
    if (!settled) return undefined;
    if (settled.event && !wasShown) throw sourceNotRead(this.visit.node);
    if (isHalved(setup, settled)) {
      pieces.halve(piece);
      return "halved";
    }
    this.#take(piece, settled);
    // A piece with no items shows nothing about how many fit.
    if (!isFields && piece.value !== undefined && piece.value !== "[]") pieces.noteFit(piece);
    return undefined;
  }

  /** Turns a piece's accepted attempt into a rejected one, with no call. If that ends the visit, `why` is the reason. */
  async recheck(piece: OpenPiece, fault: Fault, why?: readonly Issue[]): Promise<void> {
    const { subVisits, pieces, visit } = this;
    pieces.begin(piece, subVisits.attemptCount);
    const earlier = subVisits.attemptsOf(piece);
    // Fields that came with the reply that was cut off have no attempt of their own.
    const accepted = earlier.pop() ?? subVisits.attempts.findLast(({ part }) => part === undefined);
    const held = piece.value as string;
    const partial: unknown =
      piece === pieces.fields ? JSON.parse(held) : pieces.field.withItems({}, JSON.parse(held) as unknown[]);
    const text = accepted && wholeReplyOf(accepted);
    const reply: ModelReply = {
      text: text ?? toJson(partial),
      form: accepted?.form,
      rejected: { ok: false, ...fault, repairs: [], partial },
    };
    const setup = this.#setupFor(piece, { recheck: true });
    const settled = await takeAttempt(setup, nextQuestion({ attempts: earlier }, setup), async () => reply);
    subVisits.add(settled);
    delete piece.value;
    this.#take(piece, settled, why);
    // Shown our spelling of a secret, the model would write it in a way that `redact` may not know.
    if (visit.redact && text && redactReply(text, visit.redact) !== text) delete piece.draft;
  }

  /** Says whether a piece whose attempts have run out can do without its bad items. */
  setAside(piece: OpenPiece, { visitState, event }: Settled<unknown>): boolean {
    const { pieces } = this;
    const items = pieces.field.itemsIn(event?.partial);
    const wasRead = event?.failure === "schema" || event?.failure === "rule";
    if (visitState.status !== "exhausted" || !items || !wasRead || isInDoubt(event)) return false;
    const bad = new Set(event.issues.map((issue) => pieces.field.indexOf(issue)));
    if (bad.has(undefined) || pieces.asideCount + bad.size > this.plan.setAside) return false;
    piece.value = toJson(items);
    pieces.putAside(piece, event.issues);
    return true;
  }

  #setupFor(piece: OpenPiece, more: SubVisit): VisitSetup<unknown> {
    const { source, field, fields } = this.pieces;
    const { from, to, part } = piece;
    const { output } = this.visit;
    const subVisit = { ...more, part, source: source.slice(piece) };
    if (piece === fields)
      return this.subVisits.setupFor(
        { ...subVisit, afterCut: leaveEmpty(field) },
        field.fieldsContract(output),
      );
    const span = { from, to, of: source.length };
    const canBeHalved = source.halve(piece) !== undefined;
    return this.subVisits.setupFor({ ...subVisit, span, canBeHalved }, field.itemsContract(output));
  }

  /** Keeps what a piece has come to, or ends the visit. */
  #take(piece: OpenPiece, settled: Settled<unknown>, why?: readonly Issue[]): void {
    const { visitState } = settled;
    if (visitState.status === "ok") piece.value = toJson(visitState.value);
    else if (visitState.status === "retry") piece.draft = visitState.draft;
    else if (piece === this.pieces.fields || !this.setAside(piece, settled))
      this.subVisits.stop({
        ...visitState,
        issues: visitState.issues ?? why ?? this.#whyFailed(piece, visitState),
      });
  }

  #whyFailed({ part, from, to }: OpenPiece, { attempts }: Stopped): readonly Issue[] {
    const { issues = [], failure } = attempts.at(-1) ?? {};
    // Then no limit has stopped it.
    if (!failure || !this.visit.policy.retryOn.includes(failure)) return issues;
    const what =
      part === 0 ? "the call for the other fields" : `part ${part}, from ${from} to ${to} of the source,`;
    const limit = failure === "truncated" ? "the model's output limit" : "maxAttempts";
    const why = this.subVisits.hasTokens ? limitIssue(`${what} has no valid reply`, limit) : OUT_OF_TOKENS;
    return [why, ...issues];
  }
}

export function isHalved(
  { subVisit }: Pick<VisitSetup<unknown>, "subVisit">,
  { event }: Settled<unknown>,
): boolean {
  return subVisit?.canBeHalved === true && event?.failure === "truncated";
}

function askForFields(field: ListField): string {
  return `The items of "${field.name}" are read separately. Give every other field, and ${leaveEmpty(field)}.`;
}

function leaveEmpty({ name }: ListField): string {
  return `leave "${name}" empty: []`;
}

/** Each piece would give the rows of the whole source, and the joined list would have them many times. */
function sourceNotRead(node: string): TypeError {
  return new TypeError(
    `"${node}" was asked for a piece of its list, and did not read attempt.source. Put that in the prompt, in place of the whole source.`,
  );
}
