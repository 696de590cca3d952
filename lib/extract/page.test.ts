import fc from "fast-check";
import { expect, test } from "vitest";
import { readPage } from "../../e2e/support/reading";
import { hashText } from "../base/hash";
import { essence } from "./content/fingerprint";

const NAMES =
  "a p li ul td tr table main nav article h1 svg title template noscript video source img script body html".split(" ");
const attribute = fc
  .tuple(
    fc.constantFrom("href", "src", "srcset", "class", "id", "itemprop", "itemscope", "rel", "content"),
    fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("/a", "comments", "menu", "dateModified", "canonical", "//", "?"),
    ),
  )
  .map(([name, value]) => ` ${name}="${value}"`);
const token = fc.oneof(
  fc
    .tuple(fc.constantFrom(...NAMES, "link", "base", "meta"), fc.array(attribute))
    .map(([name, all]) => `<${name}${all.join("")}>`),
  fc.constantFrom(...NAMES).map((name) => `</${name}>`),
  fc.constantFrom("3 hours ago", "&amp", "&#xD800;", "&#10;", "<!--", "-->", "<![CDATA[", "<", "\n", "\u2028"),
  fc
    .jsonValue()
    .map(
      (value) =>
        `<script type="application/ld+json">${JSON.stringify({ "@type": "VideoObject", url: value, name: value })}</script>`,
    ),
  fc.string({ unit: "binary" }),
);

test("any markup gives a sound reading, the same each time", () => {
  fc.assert(
    fc.property(fc.array(token, { size: "medium" }), fc.constantFrom("", "li a"), (tokens, content) => {
      const read = () => readPage(tokens.join(""), { selectors: { content, ignore: [] } });
      const reading = read();
      expect(read()).toEqual(reading);
      expect(reading.blocks.slice(1)).toEqual(reading.lines.slice(1).map((line) => hashText(essence(line))));
      expect(reading.lines.join("")).not.toMatch(/[\n\r]/);
      for (const url of reading.links) expect(url).toMatch(/^https?:\/\/[^#]+$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("any bytes can be read", () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ size: "medium" }),
      fc.constantFrom("", "utf-8", "utf-16", "gbk", "iso-2022-jp", "iso-2022-kr", "x-user-defined"),
      (bytes, charset) => {
        const headers = { "content-type": `text/html; charset=${charset}` };
        expect(readPage(Buffer.from(bytes), { headers }).lines.length).toBeGreaterThan(0);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test("a long page in an encoding of two bytes is read whole", () => {
  const body = Buffer.concat([Buffer.from("<p>"), Buffer.alloc(400_000, "93fa", "hex")]);
  const { lines } = readPage(body, { headers: { "content-type": "text/html; charset=shift_jis" } });
  expect(lines[1]).toBe("日".repeat(200_000));
});

// Work that grew with the square of these inputs would not end.
const MANY = 50_000;
test.each([
  ["deep nesting", "<div class=sidebar><b>".repeat(MANY)],
  ["end tags that match nothing", "<b>".repeat(MANY) + "</i></p></li>".repeat(MANY)],
  ["many attributes", `<p ${Array.from({ length: MANY }, (_, i) => `a${i}=1`).join(" ")}>`],
  ["a huge attribute", `<img srcset="${"a, ".repeat(MANY)}" class="${" ".repeat(MANY)}">`],
  ["one endless line", `<p>${'<a href="/a">1 view</a> 3 hours ago '.repeat(MANY / 5)}`],
  ["digits and brackets", `<p>views ${"1".repeat(MANY)} ${"⟨".repeat(MANY)} ago`],
  ["a huge base", `<base href="/${"a".repeat(20 * MANY)}/">${"<a href=?a></a>".repeat(MANY)}`],
  ["a huge parameter", `<a href="/a?${"csrf".repeat(5 * MANY)}!">x</a>`],
  ["deep JSON", `<script type="application/ld+json">${"[".repeat(MANY)}${"]".repeat(MANY)}</script>`],
  ["endless rules", `<meta name=robots content="${"unavailable_after:,".repeat(MANY)}">`],
])(
  "%s",
  (_, html) => {
    const selectors = { content: "", ignore: ["div div div i"] };
    expect(readPage(`${html}<a href="/end">`, { selectors }).links.at(-1)).toMatch(/\/end$/);
  },
  30_000,
);
