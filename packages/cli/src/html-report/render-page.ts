import { z } from "zod";
import { clip, count, describeIssue } from "#engine";
import { type RecordedAttempt, type Sequel, sequelsOf } from "#tooling";
import { Html, html } from "./html.js";
import { markReply } from "./mark-reply.js";
import {
  type NodeSummary,
  type RecordedVisit,
  RESULTS,
  type Summary,
  USUAL_RESULTS,
  type VisitResult,
} from "./summarise.js";

const ZonedTime = z.iso.datetime({ offset: true });

/** One page with no script and no request: its policy forbids both, should text ever pass for markup. */
export function* renderPage({ visits, nodes, listed, worst }: Summary): Generator<string> {
  const results = RESULTS.filter(
    (result) =>
      USUAL_RESULTS.some((usual) => usual === result) || nodes.some((node) => node.results[result] > 0),
  );
  yield html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>guarded-node report</title>
<style>${new Html(STYLE)}</style>
<h1>guarded-node report</h1>
<p class="note">${count(visits, "visit")} to ${count(nodes.length, "node")}. A visit is “repaired” when its first reply passed after local repair, and “retried” when a later one passed. Another sample or piece is a call, and not a retry.</p>
<div class="scroll"><table>
<thead><tr><th>Node<th class="number">Visits<th class="number">Calls<th>${results.map((result) => html`<th class="number"><i class="swatch ${classOf(result)}"></i>${result}`)}<th class="number">Tokens on retries<th>Fails most, in attempts</thead>
<tbody>${nodes.map((node) => nodeRow(node, results))}</tbody>
</table></div>
<h2>Visits</h2>
<p class="note">The worst first.${listed < visits && ` Only ${listed} are listed; the table counts all.`} Marks show <mark class="issue">issues</mark> and <mark class="repair">repairs</mark>.</p>
`.markup;
  let shown = 0;
  for (const visit of worst) yield visitDetails(visit, shown++ === 0).markup;
}

function nodeRow(
  { node, visits, calls, results, fields, tokens }: NodeSummary,
  shown: readonly VisitResult[],
): Html {
  const bar = shown.map(
    (result) => html`<i class="${classOf(result)}" style="flex: ${results[result]}"></i>`,
  );
  return html`<tr><th>${node}<td class="number">${visits}<td class="number">${calls}<td><div class="bar">${bar}</div>
${shown.map((result) => html`<td class="number">${percent(results[result], visits)}`)}
<td class="number">${tokens ? `${tokens.onRetries.toLocaleString("en")} (${percent(tokens.onRetries, tokens.all)})` : "not reported"}
<td>${fields.map(({ field, times }) => html`<div><code>${field}</code> ${times}</div>`)}`;
}

function visitDetails({ attempts, result }: RecordedVisit, isOpen: boolean): Html {
  const { node, item, status, at } = attempts.at(-1) as RecordedAttempt;
  const sequels = sequelsOf(attempts);
  return html`<details${isOpen && html` open`}><summary><i class="swatch ${classOf(result)}"></i><b>${node}${item !== undefined && `[${item}]`}</b> ${result === "failed" ? status : result}
<span class="note">${storyOf(attempts, sequels)}${typeof at === "string" && ` · ${timeOf(at)}`}</span></summary>${attempts.map((attempt, index) => attemptSection(attempt, sequels[index]))}</details>
`;
}

/** A visit in one line. Pieces are too many to be named. */
function storyOf(attempts: readonly RecordedAttempt[], sequels: readonly (Sequel | undefined)[]): string {
  const calls = attempts.filter(({ recheck }) => !recheck);
  if (attempts.some(({ part }) => part !== undefined)) {
    const pieces = new Set(attempts.flatMap(({ part }) => (part ? [part] : []))).size;
    const others = [
      [sequels.filter((sequel) => sequel === "halved").length, "cut off and halved"],
      [calls.filter(({ number }) => number > 1).length, "asked again"],
    ].filter(([times]) => times !== 0);
    return [
      count(pieces, "piece"),
      count(calls.length, "call"),
      ...others.map((each) => each.join(" ")),
    ].join(", ");
  }
  const samples = [...new Set(calls.map(({ sample }) => sample))].sort((a = 0, b = 0) => a - b);
  const stories = samples.map((sample) => {
    const verdicts = calls.filter((call) => call.sample === sample).map(({ failure }) => failure ?? "ok");
    return `${sample === undefined ? "" : `sample ${sample}: `}${verdicts.join(" → ")}`;
  });
  return stories.join("; ");
}

function nameOf({ number, sample, part }: RecordedAttempt): string {
  if (sample !== undefined) return `Sample ${sample}, attempt ${number}`;
  if (part === undefined) return `Attempt ${number}`;
  return `${part === 0 ? "Other fields" : `Piece ${part}`}, attempt ${number}`;
}

/** In UTC. A time that does not say its zone is shown as it was written. */
function timeOf(at: string): string {
  // As Python and PostgreSQL write it: "2026-05-04 01:15:00+0900", or "+09".
  const iso = at
    .replace(" ", "T")
    .replace(/([+-]\d\d)(\d\d)?$/, (_, hours, minutes = "00") => `${hours}:${minutes}`);
  if (!ZonedTime.safeParse(iso).success) return clip(at, 60);
  return `${new Date(iso).toISOString().slice(0, -5).replace("T", " ")} UTC`;
}

function attemptSection(attempt: RecordedAttempt, sequel: Sequel | undefined): Html {
  const {
    recheck,
    failure,
    issues,
    warnings = [],
    repairs,
    feedback,
    ms,
    tokens,
    clipped,
    redacted,
  } = attempt;
  const facts = [
    sequel === "halved" && "its source was halved",
    recheck ? "found once the list was joined; no call" : `${ms} ms`,
    tokens !== undefined && count(tokens, "token"),
    clipped && "clipped",
    redacted && "redacted",
  ]
    .filter(Boolean)
    .join(" · ");
  const codes = [...new Set(repairs.map(({ code }) => code))];
  return html`<section><h3>${nameOf(attempt)}: ${failure ?? "accepted"} <span class="note">${facts}</span></h3>
<div>${markReply(attempt)}
${issues.length > 0 && html`<ol>${issues.map((issue) => html`<li>${describeIssue(issue)[0]}`)}</ol>`}
${codes.length > 0 && html`<p class="note">Repaired: ${codes.join(", ")}</p>`}
${warnings.map((warning) => html`<p class="note">Warning: ${describeIssue(warning)[0]}</p>`)}</div>
${feedback && html`<div><pre class="feedback"><b>Feedback sent</b>\n${feedback}</pre></div>`}</section>`;
}

function classOf(result: VisitResult): string {
  return result.replace(" ", "-");
}

/** Never 0% or 100% for a share that is neither. */
function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  if (share > 0 && share < 1) return "<1%";
  return share > 99 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --dim: light-dark(#57606a, #9da7b3); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; margin-bottom: 0; }
h2 { font-size: 1.15rem; margin: 2rem 0 0; }
h3 { font-size: 0.95rem; margin: 0; grid-column: 1 / -1; }
p { margin: 0.3rem 0 0.8rem; }
.note { color: var(--dim); font-size: 0.85rem; font-weight: normal; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; overflow-wrap: break-word; }
th, td { text-align: left; vertical-align: top; padding: 0.45rem 0.6rem; border-bottom: 1px solid var(--line); max-width: 18rem; }
thead th { font-size: 0.8rem; color: var(--dim); white-space: nowrap; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.bar { display: flex; width: 9rem; height: 0.8rem; margin-top: 0.35rem; border-radius: 3px; overflow: hidden; }
.swatch { display: inline-block; width: 0.65rem; height: 0.65rem; margin-right: 0.35rem; border-radius: 2px; }
.first-try { background: #2f9e6e; }
.repaired { background: #3b8fd9; }
.retried { background: #e5a21a; }
.failed { background: #d6453d; }
.incomplete { background: #d9773b; }
.disputed { background: #9a62d0; }
.error { background: #8c2a25; }
.unfinished { background: #8b949e; }
details { border-top: 1px solid var(--line); }
summary { padding: 0.45rem 0; cursor: pointer; }
section { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr)); gap: 0.3rem 1rem; margin: 0.3rem 0 1rem 1.1rem; }
pre, code { font: 0.82rem/1.6 ui-monospace, monospace; }
pre { margin: 0; padding: 0.6rem 0.75rem; white-space: pre-wrap; border-radius: 5px; max-height: 26rem; overflow-y: auto; }
.reply { background: var(--soft); }
.reply code:empty::before { content: "(empty)"; color: var(--dim); }
.feedback { border: 1px solid var(--line); color: var(--dim); }
ol { margin: 0.4rem 0; padding-left: 1.5rem; font-size: 0.88rem; }
mark { color: inherit; border-radius: 2px; background: color-mix(in srgb, var(--mark) 25%, transparent); }
mark.issue { --mark: #d6453d; }
mark.repair { --mark: #2f7bc0; }
mark[data-label]::before { content: attr(data-label); padding: 0 0.25rem; border-radius: 2px; background: var(--mark); color: white; font: 0.68rem system-ui, sans-serif; white-space: nowrap; }
`;
