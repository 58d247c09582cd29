import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { JsonOutputParser } from "@langchain/core/output_parsers";
import { jsonrepair } from "jsonrepair";

export type Peer = (text: string) => unknown;

interface Typia {
  readonly LlmJson: { parse(text: string): { readonly data: unknown } };
}

/** Other ways to get a value out of a reply, by name. */
export async function loadPeers(): Promise<Record<string, Peer>> {
  const langChain = new JsonOutputParser();
  const { LlmJson } = await importOnDemand<Typia>("@typia/utils");
  return {
    jsonrepair: (text) => JSON.parse(jsonrepair(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1))),
    typia: (text) => LlmJson.parse(text).data,
    LangChain: (text) => langChain.parse(text),
  };
}

async function importOnDemand<T>(name: string): Promise<T> {
  if (!existsSync(new URL(`node_modules/${name}`, import.meta.url))) {
    execSync("npm install --no-package-lock --no-audit --no-fund --ignore-scripts", {
      cwd: new URL(".", import.meta.url),
      stdio: "inherit",
    });
  }
  return (await import(name)) as T;
}
