// Lists that one reply cannot hold, on a real model. docs/list-benchmark.md has the method.
import { Command } from "commander";
import { httpUrl, path, wholeNumber } from "../model/arguments.js";
import { ReplyStore } from "../model/reply-store.js";
import { ARMS } from "./arms.js";
import { makeDocument } from "./documents.js";
import { report } from "./report.js";
import { type Outcome, runTrial } from "./trial.js";

interface Options {
  readonly model: string;
  readonly baseUrl?: string;
  readonly documents: number;
  readonly limit: number;
  readonly parallel: number;
  readonly replies: string;
}

const program = new Command("bench:lists")
  .description(
    "Counts right, wrong and failed lists under an output limit, on an OpenAI-compatible endpoint.",
  )
  .option("--model <name>", "the model to ask", "granite-3.3-2b-instruct")
  .option("--base-url <url>", "its endpoint; without it, only stored replies are used", httpUrl)
  .option("--documents <number>", "how many to generate", wholeNumber, 20)
  .option("--limit <number>", "the most tokens in a reply", wholeNumber, 75)
  .option("--parallel <number>", "calls at a time", wholeNumber, 4)
  .option("--replies <file>", "where replies are kept", path, path("list-replies.jsonl"))
  .parse();

await run(program.opts<Options>()).catch((error: Error) => program.error(error.message));

async function run({ model, baseUrl, documents, limit, parallel, replies }: Options): Promise<void> {
  const endpoint = { model, baseUrl, apiKey: process.env.BENCH_API_KEY };
  const store = new ReplyStore(replies);
  const queue = Array.from({ length: documents }, (_, index) => makeDocument(index)).entries();
  const outcomes: Outcome[][] = [];
  const work = async (): Promise<void> => {
    for (const [index, document] of queue) {
      const own: Outcome[] = (outcomes[index] = []);
      for (const arm of Object.keys(ARMS))
        own.push(await runTrial(arm, document, { endpoint, store, limit }));
      if (baseUrl)
        console.error(`${document.id}: ${own.map(({ arm, result }) => `${arm} ${result}`).join(", ")}`);
    }
  };
  await Promise.all(Array.from({ length: parallel }, work));
  console.log(report(outcomes.flat()));
}
