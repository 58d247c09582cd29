import { printable } from "#engine";
import { inertInCiLog } from "../io.js";
import {
  type CaseLocation,
  type CheckResult,
  detailsOf,
  nameOf,
  type Problem,
  type Surroundings,
} from "./check-result.js";

const PIECE = 64 * 1024;
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

interface Suite {
  passed: number;
  /** By the test's name. A case may both fail and differ from `--base`, and is one test all the same. */
  readonly problems: Map<string, [Problem, ...Problem[]]>;
}

/** A suite for each file, and a test for each case. It comes in pieces, since it names every case that passes. */
export async function* junit(result: CheckResult, { fromRoot }: Surroundings): AsyncGenerator<string> {
  const suites = await suitesOf(result);
  const passes = passesOf(result, suites);
  let xml = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${countsOf([...suites.values()])}>\n`;
  for (const [file, suite] of suites) {
    const opening = `    <testcase classname="${asLine(file)}" file="${asLine(fromRoot(file))}"`;
    xml += `  <testsuite name="${asLine(file)}" ${countsOf([suite])}>\n`;
    for (let left = suite.passed; left > 0; left--) {
      xml += `${opening} name="${asXml(nameOf((await passes.next()).value as CaseLocation))}"/>\n`;
      if (xml.length < PIECE) continue;
      yield xml;
      xml = "";
    }
    for (const [name, problems] of suite.problems)
      xml += `${opening} name="${asXml(name)}">\n      ${resultOf(problems)}\n    </testcase>\n`;
    xml += "  </testsuite>\n";
  }
  yield `${xml}</testsuites>\n`;
}

/** The files that have passes come first, in the order of those. */
async function suitesOf(result: CheckResult): Promise<Map<string, Suite>> {
  const troubled = new Map<string, Suite>();
  const suiteOf = (file: string): Suite => troubled.get(file) ?? { passed: 0, problems: new Map() };
  for (const problem of result.problems) {
    const suite = suiteOf(problem.file);
    const name = nameOf(problem) + (problem.removed ? " (removed)" : "");
    suite.problems.set(name, [...(suite.problems.get(name) ?? []), problem] as [Problem, ...Problem[]]);
    troubled.set(problem.file, suite);
  }
  const suites = new Map<string, Suite>();
  for await (const { file } of passesOf(result, troubled)) {
    const suite = suites.get(file) ?? suiteOf(file);
    suite.passed++;
    suites.set(file, suite);
  }
  return new Map([...suites, ...troubled]);
}

async function* passesOf(
  { passes }: CheckResult,
  suites: ReadonlyMap<string, Suite>,
): AsyncGenerator<CaseLocation> {
  for await (const location of passes ?? [])
    if (!suites.get(location.file)?.problems.has(nameOf(location))) yield location;
}

/** What the run found comes before a difference from `--base`, and decides. */
function elementOf([{ kind }]: readonly [Problem, ...Problem[]]): "failure" | "error" | "skipped" {
  return kind === "waived" ? "skipped" : kind === "broken" ? "error" : "failure";
}

function resultOf(problems: readonly [Problem, ...Problem[]]): string {
  const element = elementOf(problems);
  const message = asLine(problems.map((problem) => problem.message).join("; "));
  if (element === "skipped") return `<skipped/>\n      <system-out>${message}</system-out>`;
  const details = asXml(problems.flatMap(detailsOf).join("\n"));
  return `<${element} message="${message}" type="${problems[0].kind}">${details}</${element}>`;
}

function countsOf(suites: readonly Suite[]): string {
  const elements = suites.flatMap(({ problems }) => [...problems.values()].map(elementOf));
  const tests = suites.reduce((total, { passed }) => total + passed, elements.length);
  const [failures, errors, skipped] = ["failure", "error", "skipped"].map(
    (name) => elements.filter((element) => element === name).length,
  );
  return `tests="${tests}" failures="${failures}" errors="${errors}" skipped="${skipped}"`;
}

function asLine(text: string): string {
  return asXml(printable(text));
}

/** Of printable text, which has no control characters. XML has no form for two more. */
function asXml(text: string): string {
  return inertInCiLog(text).replace(
    /[&<>"\ufffe\uffff]/g,
    (mark) => ENTITIES[mark] ?? `\\u${mark.charCodeAt(0).toString(16)}`,
  );
}
