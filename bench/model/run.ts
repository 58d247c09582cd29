// Right answers for the tokens spent, on a real model. docs/model-benchmark.md has the method.
import { readdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import { ARMS, type Arm } from "./arms.js";
import { drawChart } from "./chart.js";
import { EXPERIMENTS } from "./experiments.js";
import { measureLongPatch } from "./long-patch.js";
import { forArm, MEASURES } from "./measures.js";
import { ReplyStore } from "./reply-store.js";
import { type Outcome, runTrials } from "./run-trials.js";
import { armsTable, differencesTable, familiesTable } from "./tables.js";
import { TASKS } from "./tasks/index.js";

interface Options {
  readonly set: "held-out" | "development";
  readonly seeds: number;
  readonly parallel: number;
  readonly replies: string;
  readonly chart?: string;
}

const { OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: named, OPENAI_API_KEY: apiKey = "none" } = process.env;
const program = new Command("bench:model")
  .description(
    "Asks the model that OPENAI_BASE_URL and OPENAI_MODEL name. Without them, recomputes from the stored replies.",
  )
  .addOption(
    new Option("--set <name>", "development runs the experiments")
      .choices(["held-out", "development"])
      .default("held-out"),
  )
  .option("--seeds <number>", "runs of each task", wholeNumber, 1)
  .option("--parallel <number>", "calls at a time", wholeNumber, 8)
  .option("--replies <folder>", "where replies are kept", fileURLToPath(new URL("replies", import.meta.url)))
  .option("--chart <file>", "draw the first model's result as SVG")
  .parse();
const options = program.opts<Options>();
const ending = `.${options.set}.jsonl`;

try {
  if (baseUrl && !named)
    throw new Error("OPENAI_BASE_URL is set, so set OPENAI_MODEL to a model that it serves.");
  const stored = (): string[] =>
    readdirSync(options.replies)
      .filter((file) => file.endsWith(ending))
      .map((file) => decodeURIComponent(file.slice(0, -ending.length)));
  for (const [index, model] of (named ? [named] : stored()).entries()) {
    const { arms, outcomes } = await measure(model);
    if (options.chart && index === 0) writeFileSync(options.chart, drawChart(model, arms, outcomes));
  }
} catch (error) {
  const { message, cause } = error as Error;
  program.error(
    `\n${message}${cause instanceof Error ? `: ${cause.message}` : ""}\nThe replies so far are kept; run it again to go on.`,
  );
}

async function measure(model: string): Promise<{ arms: string[]; outcomes: Outcome[] }> {
  const isHeldOut = options.set === "held-out";
  const all: Record<string, Arm> = isHeldOut ? ARMS : EXPERIMENTS;
  const tasks = TASKS.filter(({ set }) => set === options.set);
  const { seeds, parallel } = options;
  const store = new ReplyStore(
    `${options.replies}/${encodeURIComponent(model)}${ending}`,
    baseUrl ? { baseUrl, apiKey } : undefined,
  );
  const onProgress = (done: number, total: number): void => {
    if (baseUrl) console.error(`${done} of ${total} runs, ${store.asked} new replies`);
  };
  const { outcomes, leftOut } = await runTrials({
    arms: all,
    tasks,
    seeds,
    model,
    store,
    parallel,
    onProgress,
  });

  const arms = Object.keys(all).filter((arm) => !leftOut.has(arm));
  const baseline = isHeldOut
    ? betterOf("parser, blind retry", "jsonrepair, error text", outcomes)
    : "guarded, feedback";
  const tables = [
    armsTable(arms, outcomes),
    differencesTable(arms, baseline, outcomes),
    familiesTable(arms, outcomes),
  ];
  console.log(
    `\n${model}: ${tasks.length} ${options.set} tasks, each from ${seeds} seed${seeds === 1 ? "" : "s"}\n\n${tables.join("\n\n")}`,
  );
  if (!isHeldOut) console.log(`\n${await measureLongPatch(model, store)}`);
  for (const [arm, reason] of leftOut) console.log(`\n"${arm}" is left out. ${reason}`);
  return { arms, outcomes };
}

function betterOf(one: string, other: string, outcomes: readonly Outcome[]): string {
  return forArm(one, MEASURES.right)(outcomes) > forArm(other, MEASURES.right)(outcomes) ? one : other;
}

function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1.");
}
