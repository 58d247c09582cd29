import { z } from "zod";
import { clip, count, describeIssue } from "#engine";
import { type RecordedAttempt } from "#tooling";
import { Html, html } from "./html.js";
import { markReply } from "./mark-reply.js";
import { STYLE } from "./style.js";
import { type NodeSummary, RESULTS, type RecordedVisit, type Result, type Summary } from "./summarise.js";

const ZonedTime = z.iso.datetime({ offset: true });

/** One page with no script and no request: its policy forbids both, should text ever pass for markup. */
export function* renderPage({ visits, nodes, listed, worst }: Summary): Generator<string> {
  const results = RESULTS.filter(
    (result) => result !== "unfinished" || nodes.some((node) => node.results.unfinished > 0),
  );
  yield html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>guarded-node report</title>
<style>${new Html(STYLE)}</style>
<h1>guarded-node report</h1>
<p class="note">${count(visits, "visit")} to ${count(nodes.length, "node")}. A visit is “repaired” when its first reply passed after local repair, and “retried” when a later one passed.</p>
<div class="scroll"><table>
<thead><tr><th>Node<th class="number">Visits<th>${results.map((result) => html`<th class="number"><i class="swatch ${classOf(result)}"></i>${result}`)}<th class="number">Tokens on retries<th>Fails most, in attempts</thead>
<tbody>${nodes.map((node) => nodeRow(node, results))}</tbody>
</table></div>
<h2>Visits</h2>
<p class="note">The worst first.${listed < visits && ` Only ${listed} are listed; the table counts all.`} Marks show <mark class="issue">issues</mark> and <mark class="repair">repairs</mark>.</p>
`.markup;
  let shown = 0;
  for (const visit of worst) yield visitDetails(visit, shown++ === 0).markup;
}

function nodeRow({ node, visits, results, fields, tokens }: NodeSummary, shown: readonly Result[]): Html {
  const bar = shown.map(
    (result) => html`<i class="${classOf(result)}" style="flex: ${results[result]}"></i>`,
  );
  return html`<tr><th>${node}<td class="number">${visits}<td><div class="bar">${bar}</div>
${shown.map((result) => html`<td class="number">${percent(results[result], visits)}`)}
<td class="number">${tokens ? `${tokens.onRetries.toLocaleString("en")} (${percent(tokens.onRetries, tokens.all)})` : "not reported"}
<td>${fields.map(({ field, times }) => html`<div><code>${field}</code> ${times}</div>`)}`;
}

function visitDetails({ attempts, result }: RecordedVisit, isOpen: boolean): Html {
  const { node, item, status, at } = attempts.at(-1) as RecordedAttempt;
  const story = attempts.map(({ failure }) => failure ?? "ok").join(" → ");
  return html`<details${isOpen && html` open`}><summary><i class="swatch ${classOf(result)}"></i><b>${node}${item !== undefined && `[${item}]`}</b> ${result === "failed" ? status : result}
<span class="note">${story}${typeof at === "string" && ` · ${timeOf(at)}`}</span></summary>${attempts.map(attemptSection)}</details>
`;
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

function attemptSection(attempt: RecordedAttempt): Html {
  const {
    number,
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
    `${ms} ms`,
    tokens !== undefined && count(tokens, "token"),
    clipped && "clipped",
    redacted && "redacted",
  ]
    .filter(Boolean)
    .join(" · ");
  const codes = [...new Set(repairs.map(({ code }) => code))];
  return html`<section><h3>Attempt ${number}: ${failure ?? "accepted"} <span class="note">${facts}</span></h3>
<div>${markReply(attempt)}
${issues.length > 0 && html`<ol>${issues.map((issue) => html`<li>${describeIssue(issue)[0]}`)}</ol>`}
${codes.length > 0 && html`<p class="note">Repaired: ${codes.join(", ")}</p>`}
${warnings.map((warning) => html`<p class="note">Warning: ${describeIssue(warning)[0]}</p>`)}</div>
${feedback && html`<div><pre class="feedback"><b>Feedback sent</b>\n${feedback}</pre></div>`}</section>`;
}

function classOf(result: Result): string {
  return result.replace(" ", "-");
}

/** Never 0% or 100% for a share that is neither. */
function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  if (share > 0 && share < 1) return "<1%";
  return share > 99 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}
