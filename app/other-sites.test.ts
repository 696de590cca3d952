import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { entryFiles } from "@/e2e/support/entry-points";
import { serve } from "@/e2e/support/loopback";
import { COMMAND_LINE } from "@/lib/activity/record";
import { can } from "@/lib/auth/permissions";
import { cookieName } from "@/lib/auth/sessions";
import { JobRunner } from "@/lib/jobs/runner";
import { chooseUrls } from "@/lib/pages/choices/choices";
import { addRule } from "@/lib/pages/rules/rules";
import { requestPublish, requestSubmit } from "@/lib/pipeline/requests";
import { stopServingSample, trySample } from "@/lib/sample/sample";
import { ensureSite, getSite } from "@/lib/sites/site";
import { sql } from "@/lib/store/database/sql";
import { WORKER_TASKS } from "@/lib/worker/tasks/all";

const visitor = vi.hoisted(() => ({ token: undefined }));

vi.mock("next/cache", () => ({ refresh() {} }));
vi.mock("next/headers", () => ({
  headers: async () => new Headers(),
  cookies: async () => ({ get: (name) => (name === cookieName(false) ? { value: visitor.token } : undefined) }),
}));
vi.mock("node:dns/promises", () => ({ lookup: () => Promise.reject(new Error("This test looks up no names.")) }));

freshDataFolder();

/** Inputs that fit a JSON Schema, in which every number is `id`. Each choice among alternatives gets its turn. */
function inputsFor(schema, id) {
  const branches = schema.anyOf ?? schema.oneOf;
  if (branches) return branches.flatMap((branch) => inputsFor(branch, id));
  if (schema.enum || "const" in schema) return schema.enum ?? [schema.const];
  if (schema.format === "binary")
    return [new File(['{"format":"mapwright-site-setup","version":1,"rules":[]}'], "setup.json")];
  if (schema.type === "array") return inputsFor(schema.items ?? {}, id).map((item) => [item]);
  if (schema.type !== "object")
    return { integer: [id], number: [id], boolean: [false], string: ["/about/"] }[schema.type] ?? [undefined];
  const wanted = Object.entries(schema.properties ?? {}).filter(
    ([name, field]) => schema.required?.includes(name) || /ids?$/i.test(name) || field.enum,
  );
  const fields = wanted.map(([name, field]) => [name, inputsFor(field, id)]);
  const first = Object.fromEntries(fields.map(([name, values]) => [name, values[0]]));
  return [first, ...fields.flatMap(([name, values]) => values.slice(1).map((value) => ({ ...first, [name]: value })))];
}

/** Every row that belongs to a site, directly or through another table. */
function rowsOf(siteId) {
  const rows = { Site: sql("SELECT * FROM Site WHERE id = ?").all(siteId) };
  const keys = sql(
    `SELECT t.name, k."table" AS parent, k."from" AS key FROM sqlite_schema t, pragma_foreign_key_list(t.name) k`,
  ).all();
  for (const { name, key } of keys.filter(({ parent }) => parent === "Site")) {
    rows[name] = sql(`SELECT * FROM "${name}" WHERE ${key} = ?`).all(siteId);
    for (const child of keys.filter(({ parent }) => parent === name)) {
      rows[`${name}.${child.name}`] = sql(
        `SELECT * FROM "${child.name}" WHERE ${child.key} IN (SELECT id FROM "${name}" WHERE ${key} = ?)`,
      ).all(siteId);
    }
  }
  return rows;
}

test.each([
  { role: "editor", member: false },
  { role: "viewer", member: true },
])("the $role, giving the ids of a site that they may not change, changes nothing of it", async ({ role, member }) => {
  const drain = () => new JobRunner(WORKER_TASKS.flatMap((area) => area.handlers ?? [])).drain();
  onTestFinished(stopServingSample);
  const other = await trySample(COMMAND_LINE);
  await drain();
  await addRule(getSite(other), { pattern: "/breads/*", action: "hint", changefreq: "daily" }, COMMAND_LINE);
  await addRule(getSite(other), { pattern: "/breads/rye*", action: "exclude" }, COMMAND_LINE);
  const { undoId } = await chooseUrls(getSite(other), { ids: [2] }, { kind: "exclude" }, COMMAND_LINE);
  for (const request of [requestPublish, requestSubmit]) {
    await request(other, COMMAND_LINE);
    await drain();
  }

  const origin = await serve((_request, response) => response.writeHead(404).end());
  const own = (await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true })).id;
  const user = await createAccount(role, member ? [own, other] : [own]);
  visitor.token = user.token;
  const before = rowsOf(other);
  for (const table of ["Page", "Rule", "Choice", "Crawl", "Version", "Engine", "Receipt"])
    expect(before[table], table).not.toEqual([]);

  const neverRan = [];
  for (const file of entryFiles.action) {
    for (const [name, action] of Object.entries(await import(/* @vite-ignore */ `@/${file}`))) {
      if (action.permission === "public" || !can(user, action.permission) || name === "signOut") continue;
      const schema = z.toJSONSchema(action.input, { io: "input", unrepresentable: "any" });
      const inputs = [1, undoId].flatMap((id) => inputsFor(schema, id));
      const results = [];
      for (const input of inputs) results.push(await action({ ...input, siteId: own }));
      if (!member) expect.soft(JSON.stringify(results), name).not.toMatch(/millrace|sourdough|\/breads\//i);
      expect
        .soft(
          results.filter(({ kind }) => kind === "unexpected"),
          name,
        )
        .toEqual([]);
      const takesIds = Object.keys(schema.properties ?? {}).some((field) => /^(?!siteId$).*ids?$/i.test(field));
      if (takesIds && results.every(({ kind }) => kind === "invalid-input")) neverRan.push(name);
    }
  }
  expect(neverRan, "actions that take ids, for which no valid input could be made up").toEqual([]);
  expect(rowsOf(other)).toEqual(before);
});
