import { describe, expect, it } from "vitest";
import { z } from "zod";
import { readProse, readReply, readValue } from "./read-reply.js";
import { readSettings } from "./read-settings.js";
import { createTarget } from "../target/create-target.js";

const settings = readSettings();

describe("long replies with several faults at once", () => {
  const Report = createTarget(
    z.object({
      title: z.string(),
      severity: z.enum(["minor", "major"]),
      resolved: z.boolean(),
      steps: z.array(z.object({ minutes: z.number(), action: z.string(), owner: z.string().nullable() })),
    }),
  );
  const value = {
    title: `The "night ferry" didn't sail`,
    severity: "major",
    resolved: true,
    steps: [
      { minutes: 5, action: 'Ran check("ramp") and got {"ok": false}', owner: "O'Hara" },
      { minutes: 0.5, action: 'Told the crew:\n"Hold fast," then [waited]', owner: null },
    ],
  };

  const chatty = `Happy to help! I've read the log [1] and the captain's "final" note (see [2, 3]).

**What I did**
- Left \`{{vessel}}\` unfilled, since it's not in rows[0].

\`\`\`jsonc
{
  // the headline, as it's written in the log
  title: "The "night ferry" didn't sail",
  "severity": "Major"   /* it was "minor" at first */
  "resolved": "yes",
  "steps": [
    {"minutes": "5", "action": "Ran check("ramp") and got {"ok": false}", "owner": 'O'Hara',}
    {"minutes": .5, "action": "Told the crew:
"Hold fast," then [waited]", "owner": NULL},
  ],
}
\`\`\`

Let me know if you'd like it shorter :-]

[1] Harbour log, "March"`;

  const python = `\ufeff<think>\r
Draft: {'title': 'Ferry', 'severity': 'minor', 'resolved': False, 'steps': []}. No, it's worse [see line 4\r
</think>\r
\r
<tool_call>\r
{'result': {'title': 'The "night ferry" didn\\'t sail', 'severity': major, 'resolved': True,  # checked twice\r
 'steps': ({'minutes': 5, 'action': 'Ran check("ramp") and got {"ok": false}', 'owner': "O'Hara"},\r
           {'minutes': 0.5, 'action': """Told the crew:\n"Hold fast," then [waited]""", 'owner': None})}}}\r
</tool_call>`;

  const unclosed = `You asked for {"title": <text>, "steps": [...]}. Filled in:
~~~
{“title”：“The "night ferry" didn't sail”，“severity”：“major”，，“resolved”：true，
 “steps”: [{minutes: +5, action: \`Ran check("ramp") and got {"ok": false}\`, owner: O'Hara},
           {minutes: 0.5, action: "Told the crew:\\n\\"Hold fast,\\" then [waited]", owner: null]}}`;

  it.each(Object.entries({ chatty, python, unclosed }))("reads the %s one", (_name, text) => {
    expect(readReply(text, settings, Report)).toMatchObject({ ok: true, value });
  });

  it("accepts no other value from any cut of them", () => {
    const cuts = [chatty, python, unclosed].flatMap((text) =>
      Array.from(text, (_, length) => text.slice(0, length)),
    );
    const verdicts = cuts.map((cut) => readReply(cut, settings, Report));
    const values = verdicts.flatMap((verdict) => ("value" in verdict ? [JSON.stringify(verdict.value)] : []));
    expect(new Set(values)).toEqual(new Set([JSON.stringify(value)]));
  });
});

it("refuses what a raised limit lets in and the validator cannot take", async () => {
  const Tree: z.ZodType = z.lazy(() => z.array(Tree));
  const deep = "[".repeat(50_000) + "]".repeat(50_000);
  const raised = readSettings({ limits: { maxDepth: Infinity } });
  expect(await readReply(deep, raised, createTarget(Tree))).toMatchObject({ failure: "too-large" });
  expect(await readValue(JSON.parse(deep), raised, createTarget(Tree))).toMatchObject({
    failure: "too-large",
  });
});

describe("readValue", () => {
  const anything = createTarget(z.unknown());

  it("leaves class instances alone", () => {
    const when = new Date(0);
    expect(readValue({ when }, settings, anything)).toMatchObject({ ok: true, value: { when } });
  });

  it("refuses a cycle at any limit, but not a shared part", () => {
    const shared = { n: 1 };
    const cycle: unknown[] = [];
    cycle.push(cycle, cycle);
    const unlimited = readSettings({ limits: { maxDepth: Infinity } });
    expect(readValue(cycle, unlimited, anything)).toMatchObject({ failure: "too-large" });
    expect(readValue([shared, [shared]], unlimited, anything)).toMatchObject({ ok: true });
  });

  it("holds alignment to the tolerance", () => {
    const verdict = readValue(
      { n: "1" },
      readSettings({ tolerance: "strict" }),
      createTarget(z.object({ n: z.number() })),
    );
    expect(verdict).toMatchObject({
      failure: "schema",
      issues: [{ code: "repair-not-allowed", path: ["n"] }],
    });
  });

  it("believes the finish reason", () => {
    expect(readValue([1, 2], readSettings({ finish: "length" }), anything)).toMatchObject({
      failure: "truncated",
      partial: [1],
    });
    expect(readValue([1], readSettings({ finish: "filter" }), anything)).toMatchObject({
      failure: "refused",
    });
  });
});

describe("readProse", () => {
  const prose = createTarget(z.string());

  it.each([
    [
      ' Keep {"this": 1} and <think>that</think> ',
      { value: ' Keep {"this": 1} and <think>that</think> ', repairs: [] },
    ],
    [
      "<think>Short?</think>\n\nHigh tide is at six.",
      { value: "High tide is at six.", repairs: [{ code: "reasoning" }] },
    ],
    ["<think>Short?", { failure: "truncated" }],
    ["<think>Short?</think>\n", { failure: "empty" }],
    [" \n", { failure: "empty" }],
  ])("reads %j", (text, verdict) => expect(readProse(text, settings, prose)).toMatchObject(verdict));

  it("does not pass reasoning on under a strict tolerance", () => {
    expect(readProse("<think>a</think>b", readSettings({ tolerance: "strict" }), prose)).toMatchObject({
      ok: false,
    });
  });
});
