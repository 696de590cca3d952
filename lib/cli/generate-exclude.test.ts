import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { startLinkedSite } from "@/e2e/support/linked-site.mjs";
import { mapwright } from "@/e2e/support/program.mjs";

freshDataFolder();

test("an --exclude that matches nothing is named, with what was probably meant", async () => {
  const site = await startLinkedSite(5);
  onTestFinished(site.close);
  const patterns = ["--exclude", "/page-1/", "--exclude", "^/page-\\d+/$"];
  const { code, stdout, stderr } = await mapwright([
    "generate",
    site.origin,
    "--out",
    scratchFolder(),
    "--json",
    ...patterns,
  ]);
  expect(code).toBe(0);
  expect(stderr).toContain(
    "The pattern '^/page-\\d+/$' matches no URL, so it excluded nothing. Did you mean '/page-*/'",
  );
  expect(JSON.parse(stdout)).toMatchObject({
    leftOut: { rule: 1 },
    unmatchedExcludes: [{ pattern: "^/page-\\d+/$", suggestions: [{ pattern: "/page-*/" }] }],
  });
});
