import fc from "fast-check";
import { expect, test } from "vitest";
import { llmsText } from "./llms";

/** Reads as strictly as the format's reference parser (AnswerDotAI/llms-txt) does, and throws where that does. */
function parse(text) {
  const [head, ...parts] = text.split(/^##\s*(.*)$/m);
  const [, name, summary] = /^#\s*(.+)\n+(?:>\s*(.+))?\n+/.exec(head.trim());
  const sections = new Map();
  for (let at = 0; at < parts.length; at += 2) {
    const lines = parts[at + 1].trim().split(/\n+/);
    sections.set(
      parts[at],
      lines.map((line) => /-\s*\[([^\]]+)\]\(([^)]+)\)/.exec(line).slice(1)),
    );
  }
  sections.delete("Optional");
  return { name, summary, links: [...sections.values()].flat() };
}

const page = (path, title, summary = "") => ({ path, url: `https://example.test${path}`, title, summary });

test.each([
  ["", undefined],
  ["Maps.", "Maps."],
])("a bracketed title is read, with the description %j", (description, summary) => {
  const { text } = llmsText({ name: "Acme", description, folder: "/" }, [page("/a", "[Solved] It works")]);
  expect(parse(text)).toEqual({ name: "Acme", summary, links: [["(Solved) It works", "https://example.test/a"]] });
});

test("every page is read, whatever its text and folder", () => {
  const words = fc.string({ unit: fc.constantFrom(..."[]()\\#>-: \n\u2028a") });
  const folder = fc.constantFrom("", "pages/", "Pages/", "optional/", "-/", "%20/", "a-b/", "a_b/");
  const property = fc.property(words, fc.array(fc.tuple(folder, words, words)), (description, rows) => {
    const pages = rows.map(([place, title, summary], n) => page(`/${place}${n}`, title, summary));
    const { links } = parse(llmsText({ name: "Acme", description, folder: "/" }, pages).text);
    expect(links.map(([, url]) => url).sort()).toEqual(pages.map(({ url }) => url).sort());
  });
  fc.assert(property, { seed: 1 });
});
