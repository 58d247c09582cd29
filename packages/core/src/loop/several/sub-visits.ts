// One visit made of several independent ones, under one budget: the samples of an agreement, or the pieces of a list.
import type { CompiledContract } from "../../contract/contract.js";
import type { AttemptRecord, Piece, Progress } from "../../types/attempt-record.js";
import type { Issue } from "../../types/verdict.js";
import { type AttemptEvent, atIndex } from "../attempt-event.js";
import type { Settled } from "../attempt.js";
import { Budget, OUT_OF_TIME, withinTime } from "../budget.js";
import { type Stopped, type SubVisit, timedOut, type VisitSetup, type VisitState } from "../visit.js";

/** Whoever makes a visit: `guard`, a node or a model. */
export interface Caller<T> {
  readonly input: unknown;
  /** Kept up to date, also when a call throws. */
  visitState: VisitState<T>;
  /** Whether the visit is stored between steps, so that a step should be short. */
  readonly isStepwise?: boolean;
  attempt<V>(visit: VisitSetup<V>, progress: Progress): Promise<Settled<V>>;
  report(event: AttemptEvent<T>): unknown;
}

interface Finished {
  readonly record: AttemptRecord;
  readonly event: AttemptEvent;
}

export class SubVisits<T> {
  /** How the visit ends, once a sub-visit has settled that. */
  ending: Stopped | undefined;

  readonly #visit: VisitSetup<T>;
  readonly #caller: Caller<T>;
  readonly #budget: Budget;
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;
  readonly #reported: AttemptRecord[];
  /** An event tells how the visit stands, which is not known until another attempt begins or none does. */
  #unreported: Finished[] = [];
  /** Each piece's attempts, with their places in the history. */
  readonly #byPart = new Map<number | undefined, [place: number, AttemptRecord][]>();
  #reporting: Promise<unknown> = Promise.resolve();
  #thrown: { readonly error: unknown } | undefined;

  constructor(visit: VisitSetup<T>, caller: Caller<T>) {
    const { attempts, ms } = caller.visitState;
    this.#visit = visit;
    this.#caller = caller;
    this.#budget = new Budget(attempts, ms);
    this.#signal = visit.signal ? AbortSignal.any([visit.signal, this.#stop.signal]) : this.#stop.signal;
    this.#reported = [...attempts];
    for (const [place, record] of attempts.entries()) this.#index(place, record);
  }

  get attemptCount(): number {
    return this.#reported.length + this.#unreported.length;
  }

  /** A piece's own attempts. A reply that was rejected again on joining counts once. */
  attemptsOf({ part, since = 0 }: Piece): AttemptRecord[] {
    const own = (this.#byPart.get(part) ?? []).filter(([place]) => place >= since);
    return [...new Map(own.map(([, record]) => [record.number, record])).values()];
  }

  get attempts(): AttemptRecord[] {
    return [...this.#reported, ...this.#unreported.map(({ record }) => record)];
  }

  get isStopped(): boolean {
    return this.#stop.signal.aborted;
  }

  get hasTokens(): boolean {
    return this.#budget.spent.tokens < this.#visit.policy.tokenBudget;
  }

  setupFor<V>(subVisit: SubVisit, output: CompiledContract<V>): VisitSetup<V> {
    return {
      ...this.#visit,
      output,
      subVisit,
      signal: this.#signal,
      sharedBudget: this.#budget,
      evaluate: undefined,
    };
  }

  /** Makes a sub-visit's attempts until it ends or `isEnough`. Gives nothing if the visit was stopped meanwhile. */
  async run<V>(
    setup: VisitSetup<V>,
    from: Progress,
    isEnough: (settled: Settled<V>) => boolean = () => false,
  ): Promise<Settled<V> | undefined> {
    try {
      for (let progress = from; ; ) {
        await this.#reportSoFar();
        if (this.#budget.timeLeft(setup.policy) <= 0)
          this.stop(timedOut(setup, progress, "between two calls"));
        if (this.isStopped) return undefined;
        const settled = await this.#caller.attempt(setup, progress);
        this.add(settled);
        const { visitState } = settled;
        if (ENDS_THE_VISIT.includes(visitState.status)) this.stop(visitState as Stopped);
        if (this.isStopped) return undefined;
        if (visitState.status !== "retry" || isEnough(settled)) return settled;
        progress = { ...visitState, notes: from.notes };
      }
    } catch (error) {
      // Once stopped, the others throw only because they were aborted.
      if (!this.isStopped) this.#thrown = { error };
      this.#abort();
      return undefined;
    }
  }

  /** Other work of the visit, on the same clock. If time runs out, the visit is stopped. */
  async timed<V>(when: string, work: (signal: AbortSignal) => Promise<V>): Promise<V | typeof OUT_OF_TIME> {
    const { policy, signal } = this.#visit;
    const started = performance.now();
    const result = await withinTime(this.#budget.timeLeft(policy), signal, work);
    this.#budget.charge({ ms: Math.round(performance.now() - started) });
    if (result === OUT_OF_TIME) this.stop(timedOut(this.#visit, { attempts: [] }, when));
    return result;
  }

  add({ event, visitState }: Settled<unknown>): void {
    if (!event) return;
    const record = visitState.attempts.at(-1) as AttemptRecord;
    this.#index(this.attemptCount, record);
    if (record.clipped && this.#visit.list) wholeReplies.set(record, event.reply);
    this.#unreported.push({ event, record });
  }

  fail(issues: readonly Issue[], status: Stopped["status"] = "exhausted"): void {
    this.stop({ status, attempts: [], issues });
  }

  /** Ends the visit, and aborts the calls in flight. */
  stop(ending: Stopped): void {
    if (this.isStopped) return;
    this.ending = ending;
    this.#abort();
  }

  /** Runs a step of the visit, and leaves its result with the caller. `soFar` is what is kept if the step throws. */
  async conclude(
    step: () => Promise<VisitState<T>>,
    soFar: () => Partial<Progress> = () => ({}),
  ): Promise<void> {
    let state: VisitState<T> | undefined;
    try {
      const result = await step();
      if (this.#thrown) throw this.#thrown.error;
      state = result;
    } finally {
      this.#abort();
      await this.#leave(state ?? { status: "retry", attempts: [], ...soFar() });
    }
  }

  /** The attempt that settled the visit goes last, where errors, critics and reviews look for it. */
  async #leave(state: VisitState<T>): Promise<void> {
    const decisive = state.attempts.at(-1);
    this.#unreported.sort(
      (one, other) => Number(one.record === decisive) - Number(other.record === decisive),
    );
    this.#caller.visitState = { ...state, attempts: this.attempts, ms: this.#budget.spent.ms };
    const finished = this.#unreported.splice(0);
    const ending = { status: state.status, ...(state.status === "ok" && { value: state.value }) };
    await this.#report(finished, ending);
  }

  /** An accepted sample waits, since it may be the one that is handed on. */
  #reportSoFar(): Promise<unknown> {
    const mustWait = ({ record }: Finished): boolean => record.sample !== undefined && !record.failure;
    const due = this.#unreported.filter((each) => !mustWait(each));
    this.#unreported = this.#unreported.filter(mustWait);
    return this.#report(due);
  }

  /** One after another, in the order of the history. A caller may store what it is told, so a throw skips none. */
  #report(finished: readonly Finished[], ending?: Pick<VisitState<T>, "status">): Promise<unknown> {
    for (const [index, { record, event }] of finished.entries()) {
      const placed = atIndex(event, this.#reported.push(record) - 1);
      const told = { ...placed, status: "retry", ...(index === finished.length - 1 && ending) };
      this.#reporting = this.#reporting.finally(() => this.#caller.report(told as AttemptEvent<T>));
    }
    return this.#reporting;
  }

  #index(place: number, record: AttemptRecord): void {
    this.#byPart.set(record.part, [...(this.#byPart.get(record.part) ?? []), [place, record]]);
  }

  #abort(): void {
    this.#stop.abort(new DOMException("The visit has ended.", "AbortError"));
  }
}

/** History has only the start of a long reply. The rest is held in memory, for as long as the record is. */
const wholeReplies = new WeakMap<AttemptRecord, string>();

/** Nothing for a long reply whose record comes from a checkpoint. */
export function wholeReplyOf(record: AttemptRecord): string | undefined {
  return record.clipped ? wholeReplies.get(record) : record.reply;
}

const ENDS_THE_VISIT: readonly string[] = ["denied", "clarify", "timeout"];

/** Says which limit has stopped a visit, and so which to raise. */
export function limitIssue(message: string, limit: string): Issue {
  return { code: "limit", path: [], message, suggestion: `raise ${limit}` };
}
