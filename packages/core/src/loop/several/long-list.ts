// A list that is longer than the output limit can never be had by asking again. A model that is told to continue
// skips and doubles rows, with no sign of it. So the source is divided, and each piece is asked for alone.
import type { CompiledContract } from "../../contract/contract.js";
import { evaluate } from "../../contract/evaluate.js";
import { isInDoubt } from "../../corrections/correction.js";
import { condenseIssue } from "../../feedback/condense-issues.js";
import { redactReply } from "../../feedback/redaction.js";
import { toJson } from "../../json/text.js";
import type { ModelReply } from "../../reply/model-reply.js";
import { readReturned } from "../../reply/read-returned.js";
import type { Progress } from "../../types/attempt-record.js";
import type { Accepted, Issue, Rejected, Verdict } from "../../types/verdict.js";
import { unlistedIn } from "../../validate/shortlist.js";
import { nextQuestion, type Settled, takeAttempt } from "../attempt.js";
import { OUT_OF_TIME } from "../budget.js";
import { decideAnew, type Stopped, type VisitSetup, type VisitState } from "../visit.js";
import { Source } from "./divide-source.js";
import { ListField } from "./list-field.js";
import type { ListPlan } from "./options.js";
import { attemptsOf, type OpenPiece, Pieces, type Row } from "./pieces.js";
import { type Caller, limitIssue, type SubVisits } from "./sub-visits.js";

/** Along retry edges, a round of pieces takes at most this many steps. Three rounds then fit LangGraph's limit of 25. */
const STEPS_FOR_A_ROUND = 6;

/** One step of a visit that reads a long list: all of the visit, unless it is stored between steps. */
export class LongList<T> {
  readonly #field: ListField;
  readonly #from: Progress;
  /** Each piece's last reply, whole. History has only its start. */
  readonly #replies = new Map<OpenPiece, string>();
  #source = new Source("");
  #pieces: Pieces | undefined;

  constructor(
    private readonly visit: VisitSetup<T>,
    private readonly plan: ListPlan,
    private readonly subVisits: SubVisits<T>,
    private readonly caller: Caller<T>,
    from: Progress,
  ) {
    this.#field = new ListField(plan.at);
    this.#from = from;
  }

  get soFar(): Pick<Progress, "list"> {
    return { list: this.#pieces?.progress ?? this.#from.list };
  }

  async step(): Promise<VisitState<T>> {
    const { source, size, maxParts } = this.plan;
    if (source) this.#source = new Source(await source(this.caller.input as never));
    const { list, attempts } = this.#from;
    const last = attempts.at(-1);
    if (list?.source === this.#source.fingerprint) {
      const pieces = (this.#pieces = new Pieces(this.#source, maxParts, list));
      if (last?.sentBackBy) await this.#sendBack(pieces, { failure: "rule", issues: last.issues });
      return this.#readPieces(pieces);
    }
    // What a critic has objected to was not stored, so no piece can be corrected.
    if (last?.sentBackBy && last.part !== undefined) return { status: "exhausted", attempts };
    if (this.#source.length <= size || !this.#source.halve(this.#whole)) return this.#readWhole();
    return this.#readPieces(this.#begin({ size, pieces: this.#source.divide(0, size) }));
  }

  get #whole(): OpenPiece {
    return { from: 0, to: this.#source.length };
  }

  #begin(division: { size?: number; pieces: OpenPiece[] }, fields?: unknown): Pieces {
    const value = fields === undefined ? {} : { value: toJson(this.#field.withItems(fields, [])) };
    const other = this.#field.hasOtherFields(this.visit.output)
      ? { fields: { ...this.#whole, ...value } }
      : {};
    return (this.#pieces = new Pieces(this.#source, this.plan.maxParts, { ...division, ...other }));
  }

  /** As a visit without `list`, until a reply is cut off or the attempts run out. */
  async #readWhole(): Promise<VisitState<T>> {
    const { visit, subVisits } = this;
    const { attempts, list } = this.#from;
    // Those about a source that has changed since are not its own.
    const own = list ? [] : attempts.slice(attempts.findLastIndex(({ part }) => part !== undefined) + 1);
    const resumed = own.length > 0 ? decideAnew(visit, { ...this.#from, attempts: own }) : undefined;
    if (resumed && resumed.status !== "retry") return resumed;

    const halves = this.#source.halve(this.#whole);
    const source = this.plan.source && this.#source.slice(this.#whole);
    const setup = subVisits.setupFor({ source, canBeHalved: halves !== undefined }, visit.output);
    const isCut = ({ event }: Settled<T>): boolean => halves !== undefined && event?.failure === "truncated";
    const settled = await subVisits.run(
      setup,
      { ...this.#from, attempts: own },
      (each) => this.caller.isStepwise || isCut(each),
    );
    if (!settled) return subVisits.ending ?? { status: "retry", attempts };
    const { visitState, event } = settled;
    if (halves && isCut(settled))
      return this.#readPieces(this.#begin({ pieces: halves }, await this.#fieldsIn(event?.partial)));
    const whole = this.#whole;
    if (!this.#setAside(whole, settled, 0)) return visitState;
    const ended = await this.#readPieces(this.#begin({ pieces: [whole] }, event?.partial));
    this.#pieces = undefined;
    return ended.status === "incomplete" ? ended : visitState;
  }

  /** The other fields of a reply that was cut off, if they all arrived. */
  async #fieldsIn(partial: unknown): Promise<unknown> {
    if (!this.#field.hasFieldsBefore(partial, this.visit.output)) return undefined;
    const value = this.#field.withItems(partial, []);
    const contract = this.#field.fieldsContract(this.visit.output);
    const verdict = await evaluate({ text: toJson(value), parsed: { value } }, contract, this.visit);
    return verdict.ok ? verdict.value : undefined;
  }

  async #readPieces(pieces: Pieces): Promise<VisitState<T>> {
    const { subVisits } = this;
    for (let hasAsked = false; !subVisits.isStopped; ) {
      if (pieces.waiting.length === 0) {
        const joined = await this.#join(pieces);
        if (joined) return joined;
      } else if (hasAsked && this.caller.isStepwise) {
        return { status: "retry", attempts: [], list: pieces.progress };
      } else {
        await this.#askWaiting(pieces);
        hasAsked = true;
      }
    }
    const partial = this.#valueOf(pieces, pieces.rows(this.#field));
    return { status: "exhausted", attempts: [], ...subVisits.ending, partial, draft: undefined };
  }

  /** One at a time until a size has fitted, so that few replies are wasted. */
  async #askWaiting(pieces: Pieces): Promise<void> {
    const { subVisits, plan } = this;
    const running = new Map<OpenPiece, Promise<void>>();
    let quota = this.caller.isStepwise
      ? Math.max(plan.concurrency, pieces.all.length / STEPS_FOR_A_ROUND)
      : Infinity;
    for (;;) {
      const width = pieces.size === undefined ? 1 : plan.concurrency;
      const next =
        running.size < width && quota > 0 ? pieces.waiting.find((piece) => !running.has(piece)) : undefined;
      if (pieces.areTooMany)
        this.#fail([limitIssue(`the source needs more than ${plan.maxParts} pieces`, "list.maxParts")]);
      if (next && running.size === 0 && !subVisits.hasTokens) this.#fail([OUT_OF_TOKENS]);
      if (next && subVisits.hasTokens && !subVisits.isStopped) {
        quota--;
        const asked = this.#ask(pieces, next).then((wasHalved) => {
          // Finding a size must not use up the graph's steps.
          if (wasHalved) quota++;
          running.delete(next);
        });
        running.set(next, asked);
      } else if (running.size > 0) {
        await Promise.race(running.values());
      } else return;
    }
  }

  /** Says whether the piece was halved. */
  async #ask(pieces: Pieces, piece: OpenPiece): Promise<boolean> {
    const { subVisits } = this;
    pieces.begin(piece, subVisits.attempts.length);
    const isFields = piece === pieces.fields;
    const setup = this.#setupFor(pieces, piece);
    const isCut = ({ event }: Settled<unknown>): boolean =>
      setup.subVisit?.canBeHalved === true && event?.failure === "truncated";
    const notes = [...(this.#from.notes ?? []), ...(isFields ? [askForFields(this.#field)] : [])];
    const progress = { attempts: attemptsOf(piece, subVisits.attempts), draft: piece.draft, notes };
    delete piece.draft;
    const settled = await subVisits.run(setup, progress, isCut);
    if (!settled) return false;
    if (isCut(settled)) pieces.halve(piece);
    else this.#take(pieces, piece, settled);
    // A piece with no items shows nothing about how many fit.
    if (!isFields && piece.value !== undefined && piece.value !== "[]") pieces.noteFit(piece);
    return isCut(settled);
  }

  #setupFor(pieces: Pieces, piece: OpenPiece, recheck?: true): VisitSetup<unknown> {
    const { from, to, part } = piece;
    const { output } = this.visit;
    const subVisit = { part, recheck, source: this.#source.slice(piece) };
    if (piece === pieces.fields) return this.subVisits.setupFor(subVisit, this.#field.fieldsContract(output));
    const span = { from, to, of: this.#source.length };
    const canBeHalved = this.#source.halve(piece) !== undefined;
    return this.subVisits.setupFor({ ...subVisit, span, canBeHalved }, this.#field.itemsContract(output));
  }

  /** Keeps what a piece has come to, or ends the visit. */
  #take(pieces: Pieces, piece: OpenPiece, settled: Settled<unknown>): void {
    const { visitState, event } = settled;
    if (event) this.#replies.set(piece, event.reply);
    if (visitState.status === "ok") piece.value = toJson(visitState.value);
    else if (visitState.status === "retry") piece.draft = visitState.draft;
    else if (piece === pieces.fields || !this.#setAside(piece, settled, pieces.countAside(this.#field)))
      this.subVisits.stop({ ...visitState, issues: visitState.issues ?? this.#whyFailed(piece, visitState) });
  }

  /** Says whether a piece whose attempts have run out can do without its bad items. */
  #setAside(piece: OpenPiece, { visitState, event }: Settled<unknown>, asideAlready: number): boolean {
    const items = this.#field.itemsIn(event?.partial);
    const wasRead = event?.failure === "schema" || event?.failure === "rule";
    if (visitState.status !== "exhausted" || !items || !wasRead || isInDoubt(event)) return false;
    const bad = new Set(event.issues.map((issue) => this.#field.indexOf(issue)));
    if (bad.has(undefined) || asideAlready + bad.size > this.plan.setAside) return false;
    piece.value = toJson(items);
    piece.aside = event.issues.map(storable);
    return true;
  }

  #whyFailed({ part, from, to }: OpenPiece, { attempts }: Stopped): Issue[] {
    const { issues = [], failure } = attempts.at(-1) ?? {};
    const what =
      part === 0 ? "the call for the other fields" : `part ${part}, from ${from} to ${to} of the source,`;
    const limit = failure === "truncated" ? "the model's output limit" : "maxAttempts";
    const why = this.subVisits.hasTokens ? limitIssue(`${what} has no valid reply`, limit) : OUT_OF_TOKENS;
    return failure === "refused" ? [...issues] : [why, ...issues];
  }

  /** Holds the joined value to the whole contract. Gives nothing if there is more to do, or the visit was stopped. */
  async #join(pieces: Pieces): Promise<VisitState<T> | undefined> {
    const rows = pieces.rows(this.#field);
    const value = this.#valueOf(pieces, rows);
    const draft = toJson(value);
    const verdict = await this.subVisits.timed((signal) => this.#check(value, draft, signal));
    if (verdict === OUT_OF_TIME) return undefined;
    if (!verdict.ok) {
      await this.#sendBack(pieces, verdict);
      return undefined;
    }
    const setAside = rows.flatMap(({ item, inList: index, issues }) =>
      issues
        ? { index, item: toJson(item), issues: issues.map((issue) => this.#field.atIndex(issue, index)) }
        : [],
    );
    if (setAside.length === 0)
      return { status: "ok", attempts: [], value: verdict.value, verdict, draft, list: pieces.progress };
    const issues = setAside.flatMap((each) => each.issues);
    return {
      status: "incomplete",
      attempts: [],
      issues,
      draft,
      partial: value,
      rest: { verdict: verdict as Accepted<unknown>, setAside },
    };
  }

  #valueOf({ fields }: Pieces, rows: readonly Row[]): unknown {
    const items = rows.filter(({ issues }) => !issues).map(({ item }) => item);
    return this.#field.withItems(JSON.parse(fields?.value ?? "{}"), items);
  }

  async #check(value: unknown, text: string, signal: AbortSignal): Promise<Verdict<T>> {
    const { output, context } = this.visit;
    // A function may have parsed its replies with this schema, and only the whole shows what that would do twice.
    const wasParsed = this.subVisits.attempts.some(({ form }) => form === "value" || form === "prose");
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
  async #sendBack(pieces: Pieces, { failure, issues }: Pick<Rejected, "failure" | "issues">): Promise<void> {
    if (failure === "denied" || failure === "clarify") return this.#fail(issues, failure);
    const rows = pieces.rows(this.#field).filter((row) => !row.issues);
    const byPiece = new Map<OpenPiece, Issue[]>();
    for (const issue of issues) {
      const row = rows[this.#field.indexOf(issue) ?? -1];
      if (row)
        byPiece.set(row.piece, [...(byPiece.get(row.piece) ?? []), this.#field.atIndex(issue, row.inPiece)]);
    }
    // With items taken out, a total is wrong for good reason, and must not be changed to fit.
    if (byPiece.size === 0 && (!pieces.fields || pieces.countAside(this.#field) > 0))
      return this.#fail(issues);
    if (byPiece.size === 0)
      byPiece.set(
        pieces.fields as OpenPiece,
        issues.filter((issue) => unlistedIn(issue) === 0),
      );
    for (const [piece, found] of byPiece) {
      if (piece.aside) piece.aside = [...piece.aside, ...found.map(storable)];
      else if (!this.subVisits.isStopped) await this.#recheck(pieces, piece, { failure, issues: found });
    }
    if (pieces.countAside(this.#field) > this.plan.setAside) this.#fail(issues);
  }

  /** Turns a piece's accepted attempt into a rejected one, with no call. */
  async #recheck(
    pieces: Pieces,
    piece: OpenPiece,
    found: Pick<Rejected, "failure" | "issues">,
  ): Promise<void> {
    const { subVisits, visit } = this;
    pieces.begin(piece, subVisits.attempts.length);
    const earlier = attemptsOf(piece, subVisits.attempts);
    const accepted = earlier.pop();
    const held: unknown = JSON.parse(piece.value as string);
    const partial = piece === pieces.fields ? held : this.#field.withItems({}, held as unknown[]);
    // Fields that came with the reply that was cut off have no attempt of their own.
    const text =
      this.#replies.get(piece) ??
      (accepted ?? subVisits.attempts.findLast(({ part }) => part === undefined))?.reply ??
      "";
    const reply: ModelReply = {
      text,
      form: accepted?.form,
      rejected: { ok: false, ...found, repairs: [], partial },
    };
    const setup = this.#setupFor(pieces, piece, true);
    const settled = await takeAttempt(setup, nextQuestion({ attempts: earlier }, setup), async () => reply);
    subVisits.add(settled);
    delete piece.value;
    this.#take(pieces, piece, settled);
    // Shown our spelling of a secret, the model would write it in a way that `redact` may not know.
    if (visit.redact && redactReply(text, visit.redact) !== text) delete piece.draft;
  }

  #fail(issues: readonly Issue[], status: Stopped["status"] = "exhausted"): void {
    this.subVisits.stop({ status, attempts: [], issues });
  }
}

const OUT_OF_TOKENS = limitIssue("the token budget ran out before the list was whole", "tokenBudget");

function askForFields({ name }: ListField): string {
  return `The items of "${name}" are read separately. Give every other field, and leave "${name}" empty: [].`;
}

function storable(issue: Issue): Issue {
  return condenseIssue(issue, (text) => text);
}
