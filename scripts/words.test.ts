import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** Editors know other words for these. Codes and the API's names are single words, and are not read here. */
const RETIRED =
  /\b(the guard|receipts?|re-dated|left out|left-out (URL|page|image|video)s?|needs? attention|(URLs?|is|be|not|N) listed|listed (URL|page)s?|(web|site's|public) address)\b/i;
const COMMENT = /^\s*(\/\/|\/?\*)/;
const SQL = /\b(SELECT|FROM|INTO|UPDATE|JOIN|WHERE)\b/;

/** A file's texts of more than one word, with N for each value in them. */
function sentencesOf(source: string) {
  const code = source
    .split("\n")
    .filter((line) => !COMMENT.test(line))
    .join("\n");
  return [...code.matchAll(/"(?:[^"\\\n]|\\.)*"|`[^`]*`/g)]
    .map(([text]) => text.replace(/\$\{[^}]*\}/g, "N").replace(/`?"?\/\S+/g, ""))
    .filter((text) => text.includes(" ") && !SQL.test(text));
}

const retiredIn = (source: string) => sentencesOf(source).filter((text) => RETIRED.test(text));

test("retired words are found in sentences, and not in code or comments", () => {
  expect(retiredIn(`print(\`\${count} listed\`, "Held by the guard.", "See the receipt")`)).toHaveLength(3);
  expect(retiredIn(`// the guard\nconst receipt = { status: "left-out", text: \`\${listed} in sitemap\` }`)).toEqual(
    [],
  );
});

test("no error, reason, check, mail or command uses a retired word", () => {
  const files = readdirSync("lib", { recursive: true, encoding: "utf8" }).filter(
    (file) => /(?<!\.test)\.ts$/.test(file) && !file.startsWith("generated"),
  );
  expect(files).toContain("base/error-kinds.ts");
  const found = files.flatMap((file) =>
    retiredIn(readFileSync(`lib/${file}`, "utf8")).map((text) => `${file}: ${text}`),
  );
  expect(found).toEqual([]);
});
