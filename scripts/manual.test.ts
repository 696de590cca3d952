import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const DOCS = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const proseOf = (file: string) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them from headings. */
const anchorsOf = (file: string) =>
  [...proseOf(file).matchAll(/^#+ (.+)/gm)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const relativeLinksOf = (file: string) =>
  [...proseOf(file).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, name, anchor]) => ({
    target: name ? path.join(path.dirname(file), name) : file,
    anchor,
  }));

test.each(["README.md", "CHANGELOG.md", ...DOCS])("every relative link and anchor in %s resolves", (file) => {
  const broken = relativeLinksOf(file).filter(
    ({ target, anchor }) => !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page of the manual", () => {
  expect(relativeLinksOf("README.md").map(({ target }) => target)).toEqual(expect.arrayContaining(DOCS));
});
