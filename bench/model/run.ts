// Right, wrong and withheld answers on real models. docs/model-benchmark.md has the method.
import { writeFileSync } from "node:fs";
import { Command, Option } from "commander";
import { httpUrl, path, temperature, wholeNumber } from "./arguments.js";
import { drawChart } from "./chart.js";
import { type Endpoint, ReplyStore } from "./reply-store.js";
import { report } from "./report.js";
import { rowsFor, runTasks } from "./run-tasks.js";
import { readTasks } from "./tasks.js";
import type { Settings } from "./trial.js";

interface Options extends Pick<Settings, "decoding" | "temperature" | "maxTokens"> {
  readonly tasks: string;
  readonly model: string;
  readonly baseUrl?: string;
  readonly secondModel?: string;
  readonly secondBaseUrl?: string;
  readonly parallel: number;
  readonly replies: string;
  readonly chart?: string;
}

const program = new Command("bench:model")
  .description("Counts right, wrong and withheld answers to your tasks, on an OpenAI-compatible endpoint.")
  .requiredOption("--tasks <file>", "one task a line, as in bench/model/example-tasks.jsonl", path)
  .requiredOption("--model <name>", "the model to ask")
  .option("--base-url <url>", "its endpoint; without it, only stored replies are used", httpUrl)
  .option("--second-model <name>", "a second model, for agreement")
  .option("--second-base-url <url>", "its endpoint, if that is another", httpUrl)
  .addOption(
    new Option("--decoding <mode>", "whether the server holds replies to the schema")
      .choices(["constrained", "free"])
      .default("constrained"),
  )
  .option("--temperature <number>", "of every request", temperature, 0.7)
  .option("--max-tokens <number>", "the longest reply", wholeNumber, 128)
  .option("--parallel <number>", "tasks at a time", wholeNumber, 8)
  .option("--replies <file>", "where replies are kept", path, path("model-replies.jsonl"))
  .option("--chart <file>", "draw the result as SVG", path)
  .parse();

await run(program.opts<Options>()).catch((error: Error) => program.error(error.message));

async function run(options: Options): Promise<void> {
  const tasks = readTasks(options.tasks);
  const settings = { ...options, endpoints: endpointsIn(options), store: new ReplyStore(options.replies) };
  const rows = rowsFor(settings);
  const onProgress = (done: number): void => {
    if (done % 10 === 0) console.error(`${done} of ${tasks.length} tasks`);
  };
  const results = await runTasks(tasks, rows, { ...settings, onProgress }).catch((error: Error) => {
    throw new Error(`${error.message}\nThe replies so far are kept. Run it again to go on.`);
  });
  console.log(report(rows, results));
  if (options.chart) writeFileSync(options.chart, drawChart(rows, results));
}

/** A key goes only to the endpoint that it was given for. */
function endpointsIn({ model, baseUrl, secondModel, secondBaseUrl }: Options): Endpoint[] {
  const first = { model, baseUrl, apiKey: process.env.BENCH_API_KEY };
  if (secondBaseUrl && !secondModel) throw new Error("--second-base-url needs --second-model.");
  if (!secondModel) return [first];
  const second = secondBaseUrl ? { baseUrl: secondBaseUrl, apiKey: process.env.BENCH_SECOND_API_KEY } : first;
  return [first, { ...second, model: secondModel }];
}
