import reports, { type Builder, type TestCase, type TestSuite } from "junit-report-builder";
import { printable } from "#engine";
import { inertInCiLog } from "../inert-in-ci-log.js";
import { detailsOf, nameOf, type Outcome, type Place } from "./outcome.js";

/** A suite for each file, and a test for each case. */
export function junit({ passes = [], problems }: Outcome): string {
  // Its types describe an ES default export, and its code is CommonJS.
  const builder = (reports as unknown as Builder).newBuilder();
  const suites = new Map<string, TestSuite>();
  const testFor = (place: Place): TestCase => {
    const file = printable(place.file);
    const suite = suites.get(file) ?? builder.testSuite().name(file);
    suites.set(file, suite);
    return suite.testCase().className(file).file(file).name(nameOf(place));
  };
  for (const place of passes) testFor(place);
  for (const problem of problems) {
    const [test, message, details] = [
      testFor(problem),
      printable(problem.message),
      asCdata(detailsOf(problem).join("\n")),
    ];
    if (problem.kind === "waived") test.skipped().standardOutput(asCdata(message));
    else if (problem.kind === "broken") test.error(message, problem.kind);
    else test.failure(message, problem.kind).stacktrace(details);
  }
  return `${inertInCiLog(builder.build())}\n`;
}

/** The library escapes only the first end of a CDATA section. */
function asCdata(text: string): string {
  return text.replaceAll("]]>", "]]\\u003e");
}
