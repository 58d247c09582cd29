import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** False when the example is only imported for its graph, as LangGraph's dev server does. */
export function isMain(url: string): boolean {
  return process.argv[1] !== undefined && realpathSync(process.argv[1]) === fileURLToPath(url);
}
