import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { convertPathToPattern, globSync, isDynamicPattern } from "tinyglobby";
import { BrokenInput } from "#tooling";
import type { Io } from "../io.js";

/** Files, folders or globs, and the folder that they start from. */
export interface Patterns {
  readonly from: string;
  readonly patterns: readonly string[];
}

/** As globs from that folder. A folder stands for every `.jsonl` file in it. */
function toGlobs({ from, patterns }: Patterns): string[] {
  return patterns.map((pattern) => {
    const path = resolve(from, pattern);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found && isDynamicPattern(pattern)) return pattern;
    const literal = convertPathToPattern(relative(from, path) || ".");
    return found?.isDirectory() ? `${literal}/**/*.{jsonl,JSONL}` : literal;
  });
}

/** The files, as paths from `cwd`, in a fixed order. A pattern that finds none would pass unnoticed, so it is an error. */
export function findFiles(wanted: Patterns, cwd: string): string[] {
  const globs = toGlobs(wanted);
  const ignore = ["**/node_modules/**", ...exclusionsIn(globs)];
  const files = globs.flatMap((glob, index) => {
    if (glob.startsWith("!")) return [];
    const path = resolve(wanted.from, wanted.patterns[index] as string);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) return path;
    const found = globSync(glob, { cwd: wanted.from, absolute: true, expandDirectories: false, ignore });
    if (found.length === 0)
      throw new BrokenInput(
        `${wanted.patterns[index]}: no such file, and no .jsonl file matches${exclusionsIn(globs).length > 0 ? " that is not excluded" : ""}`,
      );
    return found.sort();
  });
  return [...new Set(files.map((file) => relative(cwd, file)))];
}

/** Tells whether a file would be among them, though it is not on the disk. It takes a path with no symbolic link. */
export function matcherFor(wanted: Patterns): (path: string) => boolean {
  const absolute = (glob: string): string => {
    const { base, glob: rest } = picomatch.scan(glob, { unescape: true });
    return posix.join(convertPathToPattern(realPath(resolve(wanted.from, base))), rest);
  };
  const globs = toGlobs(wanted);
  return picomatch(globs.filter((glob) => !glob.startsWith("!")).map(absolute), {
    ignore: exclusionsIn(globs).map(absolute),
  });
}

export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

function exclusionsIn(globs: readonly string[]): string[] {
  return globs
    .filter((glob) => glob.startsWith("!"))
    .flatMap((glob) => [glob.slice(1), posix.join(glob.slice(1), "**")]);
}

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
