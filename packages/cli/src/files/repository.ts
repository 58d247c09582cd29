import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Io } from "../io.js";
import { realPath } from "./find-files.js";

/** Without running git, which a CI container may lack. There, GitHub checks out no `.git` either. */
export function repositoryRoot({ cwd, env }: Io): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) return env?.GITHUB_WORKSPACE || cwd;
  }
}

/** As git spells it: past symbolic links, and with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return relative(realPath(folder), realPath(path)).replaceAll(sep, "/");
}
