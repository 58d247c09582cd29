// A value shown as it fills, and taken back when its attempt is rejected.
import { moveCursor, clearScreenDown } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode, isGuardEvent } from "guarded-node";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printField } from "./support/print-attempt.js";

const model = scriptedModel([
  `Here you are: {"dish": "Leek soup", "steps": ["Slice the leeks.", "Simmer in stock."], "minutes": "a while"}`,
  `{"dish": "Leek soup", "steps": ["Slice the leeks.", "Simmer in stock."], "minutes": 25}`,
]);

const Recipe = z.object({ dish: z.string(), steps: z.array(z.string()), minutes: z.number() });
const State = new StateSchema({ recipe: Recipe.optional(), guards: GuardsValue });

const cook = guardedNode(
  (_: typeof State.State, { attempt }) => model.invoke(["Give a soup recipe as JSON.", ...attempt.messages]),
  { output: Recipe, into: "recipe" },
);

const builder = new StateGraph(State).addNode("cook", cook).addEdge(START, "cook");
export const graph = addRetryEdges(builder, "cook", { ok: END, failed: END }).compile();

let linesOnShow = 0;

/** Redraws the preview in a terminal; elsewhere each one gets a line. */
async function show(value: unknown): Promise<void> {
  if (!process.stdout.isTTY) return printField("so far", JSON.stringify(value));
  takeBack();
  const text = JSON.stringify(value, null, 2);
  printField("so far", text);
  // With the label's 13 columns, a line may wrap.
  const rows = text.split("\n").map((line) => Math.ceil((line.length + 13) / process.stdout.columns));
  linesOnShow = rows.reduce((sum, count) => sum + count);
  await sleep(150);
}

function takeBack(): void {
  if (linesOnShow === 0) return;
  moveCursor(process.stdout, 0, -linesOnShow);
  clearScreenDown(process.stdout);
  linesOnShow = 0;
}

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  for await (const event of await graph.stream({}, { streamMode: "custom" })) {
    if (!isGuardEvent(event)) continue;
    if (event.type === "guard:start") console.log(`\n${event.node}, attempt ${event.number}`);
    else if (event.type === "guard:partial") await show(event.value);
    else takeBack();
    if (event.type === "guard:accepted") printField("accepted", JSON.stringify(event.value));
    if (event.type === "guard:rejected") {
      printField(
        "taken back",
        event.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("\n"),
      );
    }
  }
}
