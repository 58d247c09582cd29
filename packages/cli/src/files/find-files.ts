import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { convertPathToPattern, globSync, isDynamicPattern } from "tinyglobby";
import { BrokenInput } from "#engine";

/** Files, folders or globs, and the folder that they start from. */
export interface Patterns {
  readonly from: string;
  readonly patterns: readonly string[];
}

/** As globs from that folder. A folder stands for every `.jsonl` file in it. */
export function toGlobs({ from, patterns }: Patterns): string[] {
  return patterns.map((pattern) => {
    const path = resolve(from, pattern);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found && isDynamicPattern(pattern)) return pattern;
    const literal = convertPathToPattern(relative(from, path) || ".");
    return found?.isDirectory() ? `${literal}/**/*.jsonl` : literal;
  });
}

/** The files, as paths from `cwd`, in a fixed order. A pattern that finds none would pass unnoticed, so it is an error. */
export function findFiles(wanted: Patterns, cwd: string): string[] {
  const globs = toGlobs(wanted);
  const ignore = [
    "**/node_modules/**",
    ...globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
  ];
  const files = globs.flatMap((glob, index) => {
    if (glob.startsWith("!")) return [];
    const path = resolve(wanted.from, wanted.patterns[index] as string);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) return path;
    const found = globSync(glob, { cwd: wanted.from, absolute: true, expandDirectories: false, ignore });
    if (found.length === 0)
      throw new BrokenInput(`${wanted.patterns[index]}: no such file, and no .jsonl file matches`);
    return found.sort();
  });
  return [...new Set(files.map((file) => relative(cwd, file)))];
}
