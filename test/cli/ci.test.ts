import { describe, expect, it } from "vitest";
import { jsonl, project } from "./project.js";

const failing = (count) =>
  jsonl(...Array.from({ length: count }, (_, n) => ({ id: `c${n}.`, raw: "", should_parse: true })));

describe("the github report", () => {
  it.each([10, 11, 40])("names each of %i failures in the log, within 10 annotations", async (count) => {
    const { out } = await project({ "a.jsonl": failing(count) }).run("check a.jsonl --reporter github");
    expect(out.match(/^::error/gm)).toHaveLength(10);
    expect(out.replace(/^::error .*?::/gm, "").match(/c\d+\./g)).toHaveLength(count);
    expect(out.match(/(\d+) more are in/)?.[1]).toBe(count > 10 ? String(count - 9) : undefined);
  });

  it("starts a path at the repository's root, or without git at the workspace", async () => {
    const { cwd, run, commit } = project({ "repo/api/fixtures/a.jsonl": failing(1) });
    const pathWith = async (env) =>
      (await run("check --reporter github", { folder: "repo/api", env })).out.match(/file=([^,]+)/)[1];
    expect(await pathWith({})).toBe("fixtures/a.jsonl");
    expect(await pathWith({ GITHUB_WORKSPACE: `${cwd}/repo` })).toBe("api/fixtures/a.jsonl");
    commit();
    expect(await pathWith({ GITHUB_WORKSPACE: `${cwd}/..` })).toBe("repo/api/fixtures/a.jsonl");
  });
});

describe("the junit report", () => {
  it.each([
    ["", 'tests="5" failures="4" errors="0" skipped="0"'],
    [" --allow-changes", 'tests="5" failures="1" errors="0" skipped="3"'],
  ])("has each case once with --base%s", async (flag, counts) => {
    const [one, two, three, four] = ["1", "2", "3", "4"].map((raw) => ({ raw, should_parse: true }));
    const { run, write, commit } = project({ "fixtures/a.jsonl": jsonl(one, two, three, four) });
    commit();
    // Changed and passing, changed and failing, then a case that has moved up to a removed one's line.
    write(
      "fixtures/a.jsonl",
      jsonl(
        { raw: "1", expect: { ok: true, value: 1 } },
        { ...two, should_parse: false },
        { raw: "5", should_parse: true },
      ),
    );
    const { out } = await run(`check --reporter junit --base HEAD${flag}`);
    const names = out.match(/(?<=name="fixtures\/a.jsonl:)[^"]+/g);
    expect(names.sort()).toEqual(["1", "2", "3", "3 (removed)", "4 (removed)"]);
    expect(out).toContain(`<testsuites ${counts}>`);
    expect(out).toContain("must be refused, and passed; the expectation has changed");
  });

  it("keeps many cases in their own files' suites", async () => {
    const passing = jsonl({ raw: "1", should_parse: true }).repeat(3000);
    const { run } = project({
      "fixtures/a.jsonl": failing(2),
      "fixtures/b.jsonl": passing,
      "fixtures/c.jsonl": failing(1) + passing,
    });
    const suites = (await run("check --reporter junit")).out.split("<testsuite ").slice(1);
    const counted = suites.map((suite) => {
      const [, file, tests] = suite.match(/^name="(.*?)" tests="(\d+)"/);
      return [file, Number(tests), suite.split(` name="${file}:`).length - 1];
    });
    expect(counted.sort()).toEqual([
      ["fixtures/a.jsonl", 2, 2],
      ["fixtures/b.jsonl", 3000, 3000],
      ["fixtures/c.jsonl", 3001, 3001],
    ]);
  });
});

it.each([
  ["github", ".github/workflows/guarded-node-apps-api.yml", 'working-directory: "apps/api"'],
  ["circleci", ".circleci/config.yml", 'working_directory: "~/project/apps/api"'],
])("init in a package's folder writes the %s job at the root", async (service, file, setting) => {
  const { run, read, commit } = project({ "apps/api/package.json": "{}" });
  commit();
  await run(`init --ci ${service}`, { folder: "apps/api" });
  expect(read(file)).toContain(setting);
  expect((await run("check", { folder: "apps/api" })).out).toBe("2 passed\n");
});
