import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { guard, reply } from "guarded-node/core";
import { recordTo } from "guarded-node/recording";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { project } from "./project.js";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) console.warn("Skipping the report's browser tests: chromium is not on the PATH.");

const Order = z.object({ rows: z.array(z.object({ qty: z.number() })) });
const GOOD = '{"rows": [{"qty": 1}]}';
const BAD = '{"rows": [{"qty": 1}, {"qty": "lots"},]}';

async function openReport(name, visits) {
  const { cwd, run } = project();
  for (const replies of visits) {
    const ask = guard((_, { attempt }) => reply(replies[attempt.number - 1], { tokens: 10 }), {
      name,
      output: Order,
      maxAttempts: 2,
      onAttempt: recordTo(`${cwd}/r.jsonl`),
    });
    await ask.safe();
  }
  expect((await run("report r.jsonl --out r.html")).code).toBe(0);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`file://${cwd}/r.html`);
  return { page, requests };
}

it.skipIf(!executablePath)(
  "shows each node's shares, and marks issues and repairs in the reply",
  async () => {
    const { page } = await openReport("order", [[GOOD], [GOOD], [`Sure! ${GOOD}`], [BAD, GOOD], [BAD, BAD]]);
    const cells = await page.locator("tbody tr > *").allInnerTexts();
    expect(cells).toEqual(["order", "5", "7", "", "40%", "20%", "20%", "20%", "20 (29%)", "rows[].qty 3"]);

    const first = page.locator("details[open] section").first();
    expect(await first.locator(".reply").textContent()).toBe(BAD);
    expect(await first.locator("mark.issue").allTextContents()).toEqual(['"lots"']);
    expect(await first.locator("mark.repair").getAttribute("data-label")).toBe("trailing-comma");
    expect(await first.locator(".feedback").textContent()).toContain("rows[1].qty: expected a number");

    const retried = page.locator("details").nth(1);
    await retried.locator("summary").click();
    expect(await retried.getByText("Attempt 2: accepted").isVisible()).toBe(true);
  },
);

it.skipIf(!executablePath)("keeps replies, keys and names as text, and requests nothing", async () => {
  const hostile = "</code></pre><img src=x onerror=alert(1)><script>document.title='x'</script><!--";
  const text = JSON.stringify({ rows: hostile, [hostile]: 1 });
  const { page, requests } = await openReport(hostile, [[text, hostile]]);
  expect(await page.locator(".reply").allTextContents()).toEqual([text, hostile]);
  expect(await page.locator("tbody th").textContent()).toBe(hostile);
  expect(await page.locator("img, script").count()).toBe(0);
  expect(requests).toHaveLength(1);
});

it("will not write the page over a recording", async () => {
  const { cwd, run, read } = project();
  await guard(() => GOOD, { output: Order, onAttempt: recordTo(`${cwd}/r.jsonl`) })();
  const recording = read("r.jsonl");
  const { code, err } = await run("report r.jsonl --out r.jsonl");
  expect(code).toBe(2);
  expect(err).toContain("that file holds a recording");
  expect(read("r.jsonl")).toBe(recording);
});
