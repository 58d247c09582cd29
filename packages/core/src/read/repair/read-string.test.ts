import { describe, expect, it } from "vitest";
import { z } from "zod";
import type { ContractOptions } from "../../contract/contract.js";
import { defineContract } from "../../contract/define-contract.js";

const { raw } = String;
const Note = z.object({ text: z.string(), count: z.number().optional(), by: z.string().optional() });
type Options = Pick<ContractOptions<unknown, unknown>, "allow" | "tolerance">;

const check = (reply: unknown, options?: Options) =>
  defineContract({ schema: Note, ...options }).check(reply);

async function read(reply: unknown): Promise<unknown> {
  const verdict = await check(reply);
  return verdict.ok ? verdict.value : `refused: ${verdict.issues[0]?.code}`;
}

const replyWith = (written: string): string => `{"text": "${written}"}`;
/** The reply as text, and as a client that has parsed it hands it on. */
const bothForms = (written: string): unknown[] => [replyWith(written), JSON.parse(replyWith(written))];

describe("valid escapes", () => {
  it.each([
    raw`\frac{3}{8}`,
    raw`Die Fläche ist 4 \times 9`,
    raw`答案是\boxed{12}`,
    raw`$\beta + \theta = \rho$`,
    raw`\binom{n}{2} \text{ pairs}`,
    raw`so x \neq 0`,
    raw`$f: A \to B$`,
    raw`$\nu = 5$`,
    raw`\tan(x) and \tanh(y)`,
    raw`\nabla f`,
    raw`\bibitem{tides}`,
    raw`\renewcommand{a}{b}`,
    raw`\textbf{Note} \footnotesize small`,
    raw`D:\reports\new`,
    raw`c:\temp\notes.txt`,
    raw`Saved to E:\backup\tides.csv today`,
    raw`.\build\tools`,
    raw`%APPDATA%\npm`,
    raw`C:\temp files\new`,
    raw`\bcat\b`,
  ])("keeps the backslashes of %s", async (text) => {
    for (const reply of bothForms(text))
      expect(await check(reply)).toMatchObject({ value: { text }, repairs: [{ code: "kept-backslash" }] });
  });

  it.each([
    raw`Name\ttext\tto\ttop`,
    raw`em\tanh\ttôi`,
    raw`if (ok) {\n\treturn total;\n}`,
    raw`type T struct {\n\tinner struct{}\n}`,
    raw`a {}\n\tbody{margin:0}`,
    raw`try:\n\tnew = 1\ne = 2\nu = 3\ni = 4`,
    raw`Fertig.\nnot yet\neq\nu`,
    raw`It was $5\nto $9\ne $3`,
    raw`echo $HOME\nexit $CODE`,
    raw`Plan B:\nnew tyres`,
    raw`Option C:\nnothing changes`,
    raw`Q:\twhy\nA:\tbecause`,
    raw`loading 10%\rloading 20%`,
    raw`page one\fpage two`,
    raw`Files:\nreadme.md\nnotes.txt`,
    raw`$\\frac{1}{2} \\times 4$\nu is known`,
    raw`C:\\temp\\new\nnext line`,
    raw`$$\ne = mc^2\n$$`,
  ])("reads %s as JSON does", async (written) => {
    for (const reply of bothForms(written))
      expect(await check(reply)).toMatchObject({
        value: JSON.parse(replyWith(written)),
        repairs: [],
        warnings: [],
      });
  });

  it.each([raw`\bstart`, raw`see D:\nina\tax.pdf`, raw`logs\today.txt`, raw`CORP\rita`, raw`\tau`])(
    "refuses %s, which reads two ways, unless the contract allows it",
    async (written) => {
      const issues = [{ code: "unclear-escape", path: ["text"] }];
      for (const reply of bothForms(written)) {
        expect(await check(reply)).toMatchObject({ failure: "ambiguous", issues });
        expect(await check(reply, { allow: ["unclear-escape"] })).toMatchObject({
          value: JSON.parse(replyWith(written)),
          warnings: issues,
        });
      }
    },
  );

  it.each(["\\u000crac{1}{2}", "\frac{1}{2}"])("restores a form feed that is spelled %j", async (written) => {
    expect(await read(replyWith(written))).toEqual({ text: raw`\frac{1}{2}` });
  });

  it("refuses a path that may end before a line break", async () => {
    expect(await read(replyWith(raw`Go to C:\tmp and run\nthen exit`))).toBe("refused: unclear-escape");
  });

  it("leaves the parsed value that it was given as it is", async () => {
    const given = { rows: [{ cell: "\frac{1}{2}" }] };
    expect(await defineContract({ schema: z.unknown() }).check(given)).toMatchObject({
      value: { rows: [{ cell: raw`\frac{1}{2}` }] },
      repairs: [{ code: "kept-backslash", path: ["rows", 0, "cell"] }],
    });
    expect(given.rows[0]?.cell).toBe("\frac{1}{2}");
  });

  it("asks for doubled backslashes where the repair is not tolerated", async () => {
    for (const reply of bothForms(raw`\frac{1}{2}`))
      expect(await check(reply, { tolerance: "strict" })).toMatchObject({
        issues: [{ received: "kept-backslash", suggestion: expect.stringContaining("backslash") }],
      });
  });
});

describe("valid escapes beside invalid ones", () => {
  it.each([
    [raw`Let \(x = \frac{1}{2}\).\nThen \\sqrt{x}`, "Let \\(x = \\frac{1}{2}\\).\nThen \\sqrt{x}"],
    [raw`\[\begin{matrix} 1 \\ 2 \end{matrix}.\]Next`, raw`\[\begin{matrix} 1 \\ 2 \end{matrix}.\]Next`],
    [raw`Es kostet \$5.\nDanke, \"Jo\"`, 'Es kostet \\$5.\nDanke, "Jo"'],
    ["caf\\u00e9 \\alpha \\tau", "café \\alpha \\tau"],
    [raw`50\% done\n\tindented`, "50\\% done\n\tindented"],
    [raw`Open D:\Maps\north.\nThen wait`, "Open D:\\Maps\\north.\nThen wait"],
    [raw`\\server\share\new`, raw`\\server\share\new`],
    [raw`^\d+\t\w+\b`, raw`^\d+\t\w+\b`],
    [raw`src\Main\tests`, raw`src\Main\tests`],
  ])("reads %s", async (written, text) => {
    expect(await read(replyWith(written))).toEqual({ text });
  });
});

describe("a closing quote lost at the end of a line", () => {
  it.each([
    ['{\n "text": "High tide.\n "count": 2\n}', { text: "High tide.", count: 2 }],
    ['{\r\n "text": "満潮です,\r\n "by": "Jo"\r\n}', { text: "満潮です", by: "Jo" }],
    ['{"text": "One.\nTwo "calm" seas [1]\n\n"by": "Jo"}', { text: 'One.\nTwo "calm" seas [1]', by: "Jo" }],
  ])("is restored in %j", async (reply, value) => {
    expect(await read(reply)).toEqual(value);
  });

  it.each([
    '{\n "text": "High tide.\n "other": 2\n}',
    '{\n "text": "High tide.\n "count": 2,\n "count": 3\n}',
    '{\n "text": "It said `go`\n "count": 2\n}',
    '{\n "text": "High tide}\n "count": 2\n}',
    '{\n "text": "High tide,\n by: Jo,\n "count": 2\n}',
    '{\n "text": "High tide, count: 3,\n "by": "Jo"\n}',
  ])("is not guessed in %j", async (reply) => {
    expect(await read(reply)).toMatch(/^refused/);
  });

  it("is not seen in a string that quotes an object", async () => {
    const text = 'Send {\n"count": 2\n} first';
    expect(await read(replyWith(text))).toEqual({ text });
  });
});

describe("quotes in a list", () => {
  const list = (reply: string) => defineContract({ schema: z.array(z.string()) }).check(reply);

  it.each(['["size 10" 2 "pack"]', '["12" [about] "wide"]', '["oak,\n"elm,\n"ash"]'])(
    "neither splits nor joins %j",
    async (reply) => {
      expect(await list(reply)).toMatchObject({ issues: [{ code: "unclear-quote" }] });
    },
  );

  it.each([
    ['["oak" "elm" 2]', ["oak", "elm", "2"]],
    ['["oak"\n2\n"elm"]', ["oak", "2", "elm"]],
    ['["He said,\n"go" twice"]', ['He said,\n"go" twice']],
  ])("reads %j", async (reply, value) => {
    expect(await list(reply)).toMatchObject({ value });
  });
});

describe("corner quotes", () => {
  it.each([
    ["{「text」: 「満潮」, 「count」: 2}", { text: "満潮", count: 2 }],
    ['{"text"：『彼は「はい」と言った』}', { text: "彼は「はい」と言った" }],
    ['{"text": 「a「b」c」}', { text: "a「b」c" }],
    ['{"text": "「満潮」, 「干潮」",}', { text: "「満潮」, 「干潮」" }],
    ["{「text」: 「満潮」 「by」: 「Jo」}", { text: "満潮", by: "Jo" }],
  ])("reads %s", async (reply, value) => {
    expect(await read(reply)).toEqual(value);
  });

  it.each([
    '{"text": 「満潮」と「干潮」}',
    '{"text": 「満潮, "by": 「Jo」」}',
    "{「text」: 「満潮, 「by」: 「Jo」」}",
    '{"text": 「満',
  ])("refuses %s", async (reply) => {
    expect(await read(reply)).toMatch(/^refused/);
  });
});
