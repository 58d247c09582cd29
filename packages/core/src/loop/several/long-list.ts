// A list that is longer than the output limit can never be had by asking again. A model that is told to continue
// skips and doubles rows, with no sign of it. So the source is divided, and each piece is asked for alone.
import { toJson } from "../../json/text.js";
import type { ListProgress, Progress } from "../../types/attempt-record.js";
import type { Settled } from "../attempt.js";
import { OUT_OF_TIME } from "../budget.js";
import { decideAnew, type Stopped, type VisitSetup, type VisitState } from "../visit.js";
import { Source } from "./divide-source.js";
import { fieldsOfCutReply } from "./fields-of-cut-reply.js";
import { joinList, sendBack } from "./join-list.js";
import { ListField } from "./list-field.js";
import type { ListPlan } from "./options.js";
import { isHalved, PieceReader } from "./piece-reader.js";
import { type OpenPiece, Pieces } from "./pieces.js";
import type { Caller, SubVisits } from "./sub-visits.js";

/** One step of a visit that reads a long list: all of the visit, unless it is stored between steps. */
export class LongList<T> {
  readonly #field: ListField;
  #pieces: Pieces | undefined;

  constructor(
    private readonly visit: VisitSetup<T>,
    private readonly plan: ListPlan,
    private readonly subVisits: SubVisits<T>,
    private readonly caller: Caller<T>,
    private readonly from: Progress,
  ) {
    this.#field = new ListField(plan.at);
  }

  get soFar(): Pick<Progress, "list" | "draft"> {
    return this.#pieces ? { list: this.#pieces.progress } : { list: this.from.list, draft: this.from.draft };
  }

  async step(): Promise<VisitState<T>> {
    const { source: read = () => "", size } = this.plan;
    const given = await this.subVisits.timed("while the source was read", async () =>
      read(this.caller.input as never),
    );
    if (given === OUT_OF_TIME) return this.subVisits.ending as Stopped;
    const source = new Source(given);
    const { list, attempts } = this.from;
    const last = attempts.at(-1);
    if (list?.source === source.fingerprint) {
      const reader = this.#readerOf(source, list);
      if (last?.sentBackBy) await sendBack(reader, { failure: "rule", issues: last.issues });
      return this.#readPieces(reader);
    }
    // What a critic has objected to was not stored, so no piece can be corrected.
    if (last?.sentBackBy && last.part !== undefined) return { status: "exhausted", attempts };
    if (source.length <= size || !source.halve(source.whole)) return this.#readWhole(source);
    return this.#readPieces(this.#begin(source, { size, pieces: source.divide(0, size, "limit") }));
  }

  /** As a visit without `list`, until a reply is cut off or the attempts run out. */
  async #readWhole(source: Source): Promise<VisitState<T>> {
    const { visit, subVisits, from } = this;
    // Those about a source that has changed since are not its own.
    const since = from.attempts.findLastIndex(({ part }) => part !== undefined) + 1;
    const progress = from.list
      ? { attempts: [], notes: from.notes }
      : { ...from, attempts: from.attempts.slice(since) };
    const resumed = decideAnew(visit, progress);
    if (resumed.status !== "retry") return resumed;

    const halves = source.halve(source.whole);
    const setup = subVisits.setupFor(
      { source: this.plan.source && source.slice(source.whole), canBeHalved: halves !== undefined },
      visit.output,
    );
    const settled = await subVisits.run(
      setup,
      progress,
      (each) => this.caller.isStepwise === true || isHalved(setup, each),
    );
    if (!settled) return subVisits.ending ?? { status: "retry", attempts: [] };
    if (!halves || !isHalved(setup, settled)) return this.#withoutBadItems(source, settled);
    const fields = await subVisits.timed("while the other fields were checked", () =>
      fieldsOfCutReply(settled.event, this.#field, visit),
    );
    return this.#readPieces(
      this.#begin(source, { pieces: halves }, fields === OUT_OF_TIME ? undefined : fields),
    );
  }

  /** The whole source is then the one piece. If the rest is not accepted either, the visit ends as it would have. */
  async #withoutBadItems(source: Source, settled: Settled<T>): Promise<VisitState<T>> {
    const { visitState, event } = settled;
    if (visitState.status !== "exhausted") return visitState;
    const reader = this.#begin(source, { pieces: [source.whole] }, event?.partial);
    const { pieces } = reader;
    this.#pieces = undefined;
    if (!reader.setAside(pieces.all[0] as OpenPiece, settled)) return visitState;
    const ended = await this.#readPieces(reader);
    return ended.status === "exhausted" ? visitState : ended;
  }

  /** `fields` is a value whose other fields are known to be whole. */
  #begin(source: Source, division: Pick<ListProgress, "size" | "pieces">, fields?: unknown): PieceReader<T> {
    if (!this.#field.hasOtherFields(this.visit.output)) return this.#readerOf(source, division);
    const known = fields === undefined ? {} : { value: toJson(this.#field.withItems(fields, [])) };
    return this.#readerOf(source, { ...division, fields: { ...source.whole, ...known } });
  }

  #readerOf(source: Source, progress: Omit<ListProgress, "source">): PieceReader<T> {
    this.#pieces = new Pieces(source, this.#field, this.plan.maxParts, progress);
    return new PieceReader(this.visit, this.plan, this.subVisits, this.#pieces, this.from.notes);
  }

  async #readPieces(reader: PieceReader<T>): Promise<VisitState<T>> {
    const { subVisits, pieces } = reader;
    const isStepwise = this.caller.isStepwise === true;
    for (let hasAsked = false; !subVisits.isStopped; ) {
      if (pieces.areRead) {
        const joined = await joinList(reader);
        if (joined) return joined;
      } else if (hasAsked && isStepwise) {
        return { status: "retry", attempts: [], list: pieces.progress };
      } else {
        await reader.askWaiting(isStepwise);
        hasAsked = true;
      }
    }
    const partial = pieces.joined(pieces.rows());
    return { status: "exhausted", attempts: [], ...subVisits.ending, partial, draft: undefined };
  }
}
