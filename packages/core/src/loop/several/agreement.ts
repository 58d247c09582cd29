// A contract cannot tell a true answer from a plausible one. Independent samples seldom make the same mistake.
import type { Evaluation } from "../../contract/evaluate.js";
import { isPlainObject, own } from "../../json/paths.js";
import { canonicalJson, clip, toJson } from "../../json/text.js";
import type { AttemptRecord, Progress } from "../../types/attempt-record.js";
import type { Issue, Path } from "../../types/verdict.js";
import { count } from "../../validate/phrases.js";
import { decideAnew, type Stopped, type VisitSetup, type VisitState } from "../visit.js";
import type { AgreePlan } from "./options.js";
import { limitIssue, type SubVisits } from "./sub-visits.js";

interface Vote<T> {
  readonly sample: number;
  readonly state: VisitState<T> & { readonly status: "ok" };
  /** What is compared, as canonical JSON. */
  readonly compared: string;
}

/** The whole of it is one step, so a resumed thread begins again and never mixes in an earlier run's samples. */
export async function seekAgreement<T>(
  visit: VisitSetup<T>,
  { needed, of, on }: AgreePlan,
  subVisits: SubVisits<T>,
  { attempts, draft, notes }: Progress,
): Promise<VisitState<T>> {
  const start = { attempts: sentBack(attempts), draft, notes };
  const resumed = start.attempts.length > 0 ? decideAnew(visit, start) : undefined;
  if (resumed && resumed.status !== "retry") return resumed;

  const votes: Vote<T>[] = [];
  const lost: Stopped[] = [];
  for (let asked = 0; ; ) {
    const groups = groupVotes(votes);
    const [first, ...seconders] = groups.toSorted((one, other) => other.length - one.length)[0] ?? [];
    const lacking = first ? needed - 1 - seconders.length : needed;
    if (first && lacking <= 0) return first.state;
    if (asked + lacking > of) return withoutAgreement(visit, groups, lost, needed, []);
    if (!subVisits.hasTokens) {
      const spent = limitIssue("the token budget ran out before enough samples agreed", "tokenBudget");
      return withoutAgreement(visit, groups, lost, needed, [spent]);
    }
    const samples = Array.from({ length: lacking }, () => ++asked);
    const ended = await Promise.all(
      samples.map((sample) => subVisits.run(subVisits.setupFor({ sample }, visit.output), start)),
    );
    if (subVisits.isStopped) return subVisits.ending ?? { status: "retry", attempts: [] };
    for (const [index, sample] of samples.entries()) {
      const state = ended[index]?.visitState as Exclude<VisitState<T>, { status: "retry" }>;
      if (state.status !== "ok") lost.push(state);
      else votes.push({ sample, state, compared: canonicalJson((await on(state.value as never)) ?? null) });
    }
  }
}

/** The attempts that led to a value which a critic has sent back. Every new sample goes on from those. */
function sentBack(attempts: readonly AttemptRecord[]): AttemptRecord[] {
  const line: AttemptRecord[] = [];
  for (const record of attempts.toReversed()) {
    const [next] = line;
    const leadsToNext =
      record.number + 1 === next?.number && (record.sentBackBy || record.sample === next.sample);
    if (next ? leadsToNext : record.sentBackBy) line.unshift(record);
  }
  return line;
}

function groupVotes<T>(votes: readonly Vote<T>[]): Vote<T>[][] {
  const groups = new Map<string, Vote<T>[]>();
  for (const vote of votes) groups.set(vote.compared, [...(groups.get(vote.compared) ?? []), vote]);
  return [...groups.values()];
}

function withoutAgreement<T>(
  { output: { format } }: VisitSetup<T>,
  groups: readonly Vote<T>[][],
  lost: readonly Stopped[],
  needed: number,
  limits: readonly Issue[],
): Stopped {
  const different = groups.map(([first]) => first as Vote<T>);
  const candidates = different.map(({ state }) => {
    const { aligned = state.value } = state.verdict as Evaluation<T>;
    return format === "text" && typeof aligned === "string" ? aligned : toJson(aligned);
  });
  if (different.length > 1) {
    return {
      status: "disputed",
      attempts: [],
      issues: [disputeIssue(different), ...limits],
      candidates,
      partial: different.map(({ state }) => state.value),
    };
  }
  const last = lost.at(-1);
  const accepted = count(groups[0]?.length ?? 0, "sample");
  const tooFew = {
    code: "too-few-samples",
    path: [],
    message: `${needed} samples must agree, and ${accepted} gave a value`,
  };
  return {
    ...last,
    attempts: last?.attempts ?? [],
    status: last && lost.every(({ status }) => status === last.status) ? last.status : "exhausted",
    issues: [tooFew, ...limits, ...(last?.issues ?? last?.attempts.at(-1)?.issues ?? [])],
    ...(candidates.length > 0 && { candidates }),
  };
}

function disputeIssue(votes: readonly Vote<unknown>[]): Issue {
  const compared = votes.map(({ compared }): unknown => JSON.parse(compared));
  const path = firstDifference(compared);
  const said = votes.map(({ sample }, index) => {
    const found = path.reduce(own, compared[index]);
    return `sample ${sample} has ${found === undefined ? "nothing" : clip(toJson(found), 120)}`;
  });
  // What `on` has picked has no place in the value.
  const isWhole = votes.every(({ state, compared }) => compared === canonicalJson(state.value));
  return { code: "disputed", path: isWhole ? path : [], message: `the samples differ: ${said.join(", ")}` };
}

function firstDifference(values: readonly unknown[]): Path {
  const areLists = values.every(Array.isArray);
  if (!areLists && !values.every(isPlainObject)) return [];
  for (const key of new Set(values.flatMap((value) => Object.keys(value as object)))) {
    const members = values.map((value) => own(value, key));
    if (new Set(members.map((member) => canonicalJson(member))).size > 1)
      return [areLists ? Number(key) : key, ...firstDifference(members)];
  }
  return [];
}
