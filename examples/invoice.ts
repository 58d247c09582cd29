// An invoice that is too long for one reply. Its table is read in pieces, and the joined rows must sum to the total.
import type { BaseMessage } from "@langchain/core/messages";
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedModel } from "guarded-node";
import { defineContract } from "guarded-node/core";
import { scriptedModel } from "guarded-node/testing";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { printAttempt } from "./support/print-attempt.js";

const Invoice = z.object({
  rows: z.array(z.object({ item: z.string(), qty: z.int(), cents: z.int() })),
  total: z.int(),
});
const State = new StateSchema({ text: z.string(), invoice: Invoice.optional(), guards: GuardsValue });
type State = typeof State.State;

/** The lines between the column headings and the total. */
const rowsOf = ({ text }: State): string => /^Item \|[^\n]*\n(.*)\nTotal:/ms.exec(text)?.[1] ?? text;

const contract = defineContract({
  schema: Invoice,
  rules: [
    // A rule sees the joined list, so it notices a row that the model has left out.
    ({ rows, total }) => {
      const sum = rows.reduce((soFar, { cents }) => soFar + cents, 0);
      return sum === total ? undefined : { path: ["total"], message: `the rows sum to ${sum}` };
    },
  ],
});

const model = scriptedModel(Array(20).fill(copyRows));

const read = guardedModel(model, { onAttempt: printAttempt })
  // Only the rows are the source. A piece takes their place in the prompt, so each call still has the headings.
  .withStructuredOutput(contract, { method: "prompt", list: { at: "rows", source: rowsOf } })
  .asNode({ prompt: ({ text }: State) => `Read this invoice.\n\n${text}`, into: "invoice" });

const builder = new StateGraph(State).addNode("read", read).addEdge(START, "read");
export const graph = addRetryEdges(builder, "read", { ok: END, failed: END }).compile();

/** Stands in for a model. It needs the headings, has room for three rows, and overlooks a row that is smudged. */
function copyRows(messages: BaseMessage[]) {
  const prompt = messages.map(({ text }) => text).join("\n");
  if (!prompt.includes("Item | Qty | Cents")) return "Which column is which?";
  const total = Number(/Total: (\d+)/.exec(prompt)?.[1]);
  if (prompt.includes("read separately")) return JSON.stringify({ rows: [], total });
  const rows = [...prompt.matchAll(/^(\w+) \| (\d+) \| (\d+)$/gm)].map(([, item, qty, cents]) => ({
    item,
    qty: Number(qty),
    cents: Number(cents),
  }));
  const text = JSON.stringify({ rows, total });
  return rows.length > 3 ? { text: text.slice(0, 130), finish: "length" as const } : text;
}

const TEXT = `Harbour Timber, invoice 2041
Item | Qty | Cents
beams | 3 | 12000
nails | 200 | 1400
hinges | 12 | 3600
planks | 8 | 9600
screws | 150 | 1800
panels | 2 | 7000
Total: 35400`;

if (isMain(import.meta.url)) {
  console.log("The replies are scripted.");
  const scans = { "A clean scan": TEXT, "A smudged scan": TEXT.replace("hinges", "h#ng#s") };
  for (const [name, text] of Object.entries(scans)) {
    console.log(`\n=== ${name}`);
    const { invoice, guards } = await graph.invoke({ text });
    const result = invoice
      ? `${invoice.rows.length} rows that sum to ${invoice.total}`
      : `nothing was written, since ${guards.read?.issues?.[0]?.message}`;
    console.log(`\nThe visit ended as "${guards.read?.status}": ${result}.`);
  }
}
