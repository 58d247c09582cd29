// A writer that corrects itself: a rejected reply comes back to the model with what was wrong.
import { HumanMessage } from "@langchain/core/messages";
import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { addRetryEdges, GuardsValue, guardedNode } from "guarded-node";
import { z } from "zod";
import { isMain } from "./support/is-main.js";
import { liveOrReplay } from "./support/live-or-replay.js";
import { printAttempt, printField } from "./support/print-attempt.js";

const { model, banner, record } = liveOrReplay(new URL("recordings/writer.json", import.meta.url));

export const Article = z.object({
  title: z.string(),
  draft: z.string().min(100),
  tags: z.array(z.string()).min(1),
  level: z.enum(["easy", "hard"]),
});

const State = new StateSchema({ topic: z.string(), article: Article.optional(), guards: GuardsValue });

const writer = guardedNode(
  (state: typeof State.State, { attempt }) =>
    model.invoke([
      new HumanMessage(
        `Write a very short article about ${state.topic} as JSON, with title, draft, tags and level.`,
      ),
      ...attempt.messages,
    ]),
  {
    output: Article,
    into: "article",
    onAttempt(event) {
      printAttempt(event);
      record(event);
    },
  },
);

const builder = new StateGraph(State).addNode("writer", writer).addEdge(START, "writer");
export const graph = addRetryEdges(builder, "writer", { ok: END, failed: END }).compile();

if (isMain(import.meta.url)) {
  console.log(banner);
  const { article, guards } = await graph.invoke({ topic: "tides" });
  console.log(`\nThe visit ended as "${guards.writer?.status}".`);
  printField("article", article ? JSON.stringify(article, null, 2) : "none: state is unchanged");
}
