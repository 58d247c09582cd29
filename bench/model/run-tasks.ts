import { agreement, type Arm, ARMS, groundedContract } from "./arms.js";
import { isRight } from "./score.js";
import type { Fields, Task } from "./tasks.js";
import { type Settings, Trial } from "./trial.js";

/** An arm on a model: one row of a table. */
export interface Row {
  readonly arm: keyof typeof ARMS | "with agreement";
  readonly model: string;
  readonly index: number;
}

export interface Outcome {
  readonly result: "right" | "wrong" | "withheld";
  readonly calls: number;
  readonly tokens: number;
  /** Each copied field of the value, and whether `foundIn` rejects it. */
  readonly copied: readonly { isRight: boolean; isRejected: boolean }[];
}

/** What every row made of one task. */
export interface TaskResult {
  readonly set: string;
  readonly outcomes: ReadonlyMap<Row, Outcome>;
}

export function rowsFor({ endpoints }: Settings): Row[] {
  const isTwice = endpoints[0]?.model === endpoints[1]?.model;
  const alone = endpoints.flatMap(({ model }, index) =>
    Object.keys(ARMS).map(
      (arm) => ({ arm, model: isTwice ? `${model} (${index + 1})` : model, index }) as Row,
    ),
  );
  return endpoints.length > 1 ? [...alone, { arm: "with agreement", model: "both", index: 0 }] : alone;
}

/** The results are in the tasks' order. After a fault, the tasks under way finish, so that their replies are kept. */
export async function runTasks(
  tasks: readonly Task[],
  rows: readonly Row[],
  settings: Settings & { parallel: number; onProgress: (done: number) => void },
): Promise<TaskResult[]> {
  const queue = tasks.entries();
  const results: TaskResult[] = [];
  const faults: unknown[] = [];
  let done = 0;

  async function work(): Promise<void> {
    for (const [place, task] of queue) {
      if (faults.length > 0) return;
      const outcomes = new Map<Row, Outcome>();
      for (const row of rows) outcomes.set(row, await runRow(row, new Trial(task, settings)));
      results[place] = { set: task.set, outcomes };
      settings.onProgress(++done);
    }
  }

  await Promise.all(
    Array.from({ length: settings.parallel }, () => work().catch((error) => faults.push(error))),
  );
  if (faults.length > 0) throw faults[0];
  return results;
}

async function runRow({ arm, index }: Row, trial: Trial): Promise<Outcome> {
  const run: Arm = arm === "with agreement" ? agreement : ARMS[arm];
  const value = await run(trial, index).finally(() => {
    if (trial.outage) throw trial.outage;
  });
  const { task, spent } = trial;
  if (value === undefined) return { result: "withheld", copied: [], ...spent };
  const result = isRight(value, task.expect, task.match) ? "right" : "wrong";
  return { result, copied: await copiedFields(value as Fields, task), ...spent };
}

async function copiedFields(value: Fields, task: Task): Promise<Outcome["copied"]> {
  const verdict = await groundedContract(task).check(JSON.stringify(value));
  const rejected = verdict.ok ? [] : verdict.issues.filter(({ code }) => code === "not-in-source");
  return task.foundIn.map((field) => ({
    isRight: isRight(value[field], task.expect[field], task.match),
    isRejected: rejected.some(({ path }) => path[0] === field),
  }));
}
