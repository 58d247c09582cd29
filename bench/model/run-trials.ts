import type { Arm } from "./arms.js";
import { type ReplyStore, Unsupported } from "./reply-store.js";
import { isRight } from "./tasks/index.js";
import type { Task } from "./tasks/task.js";
import { Trial } from "./trial.js";

export interface Outcome {
  readonly arm: string;
  readonly template: string;
  readonly family: string;
  readonly result: "right" | "wrong" | "none";
  /** The last reply ran into the output limit. */
  readonly wasCut: boolean;
  readonly calls: number;
  readonly input: number;
  readonly output: number;
}

export interface Run {
  readonly arms: Readonly<Record<string, Arm>>;
  readonly tasks: readonly Task[];
  readonly seeds: number;
  readonly model: string;
  readonly store: ReplyStore;
  readonly parallel: number;
  readonly onProgress: (done: number, total: number) => void;
}

export interface Results {
  readonly outcomes: Outcome[];
  /** The arms that the endpoint cannot serve, and why. */
  readonly leftOut: Map<string, string>;
}

/** Runs every arm on every task from each seed. A task's arms go in turn, which suits a server's prompt cache. */
export async function runTrials({
  arms,
  tasks,
  seeds,
  model,
  store,
  parallel,
  onProgress,
}: Run): Promise<Results> {
  const jobs = Array.from({ length: seeds }, (_, index) =>
    tasks.map((task) => ({ task, seed: index + 1 })),
  ).flat();
  const queue = jobs.values();
  const outcomes: Outcome[] = [];
  const leftOut = new Map<string, string>();
  let done = 0;

  async function work(): Promise<void> {
    for (const { task, seed } of queue) {
      for (const [name, arm] of Object.entries(arms)) {
        if (leftOut.has(name)) continue;
        try {
          outcomes.push(await runArm(name, arm, new Trial(task, name, seed, model, store)));
        } catch (error) {
          if (!(error instanceof Unsupported)) throw error;
          leftOut.set(name, error.message);
        }
      }
      onProgress(++done, jobs.length);
    }
  }

  await Promise.all(Array.from({ length: parallel }, work));
  return { outcomes: outcomes.filter(({ arm }) => !leftOut.has(arm)), leftOut };
}

async function runArm(name: string, arm: Arm, trial: Trial): Promise<Outcome> {
  const value = await arm(trial).finally(() => {
    if (trial.outage) throw trial.outage;
  });
  const { task, replies } = trial;
  return {
    arm: name,
    template: task.template,
    family: task.family,
    result: value === undefined ? "none" : isRight(value, task) ? "right" : "wrong",
    wasCut: replies.at(-1)?.finish === "length",
    calls: replies.length,
    input: replies.reduce((sum, { input }) => sum + input, 0),
    output: replies.reduce((sum, { output }) => sum + output, 0),
  };
}
