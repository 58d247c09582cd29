import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { root } from "./snippets.js";

/** Runs a benchmark as npm does when it is called in `cwd`. Gives its tables without the intervals and the padding. */
export async function runBenchmark(name: "model" | "lists", cwd: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import", "tsx", `bench/${name}/run.ts`, "--parallel", "1", ...args],
    {
      cwd: root,
      env: { ...process.env, INIT_CWD: cwd, BENCH_API_KEY: "dummy", BENCH_SECOND_API_KEY: "dummy" },
    },
  );
  return stdout.replace(/ \(\S+ to \S+\)/g, "").replace(/ +/g, " ");
}
