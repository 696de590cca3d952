import { expect, test } from "vitest";
import { jsonLd, readPage, SITE } from "../../e2e/support/reading";
import { LIMITS } from "../base/limits";

const MANY_PARTS = "<p>a".repeat(LIMITS.pageParts / 2 + 10);
const MUCH_TEXT = `<p>${"word ".repeat(LIMITS.pageCharacters / 5 + 10)}</p>`;
const LONG_ADDRESSES = Array.from({ length: 200 }, (_, n) => `<a href="${n}${"é".repeat(8000)}">a</a>`).join("");

test.each([
  ["parts", MANY_PARTS],
  ["text", MUCH_TEXT],
  ["addresses", LONG_ADDRESSES],
])("past the limit on %s, an edit still shows, and a new menu or token does not", (_, start) => {
  const read = ({ menu = "Home", word = "one", link = "x?_wpnonce=1", image = "a.png" }) =>
    readPage(`${start}<nav>${menu}</nav><p>${word} <a href="${link}">More</a> <img src="${image}">`);
  const { blocks, isPartial } = read({});
  expect(isPartial).toBe(true);
  expect(read({ menu: "Start", link: "x?_wpnonce=2" }).blocks).toEqual(blocks);
  for (const edit of [{ word: "two" }, { link: "y" }, { image: "b.png" }])
    expect(read(edit).blocks).not.toEqual(blocks);
});

test("past the limit, links and robots tags are still read, and selectors still obeyed", () => {
  const selectors = { content: ".own", ignore: [".ad"] };
  const read = (own, other) =>
    readPage(
      `<div class=own>${MUCH_TEXT}${own}<p class=ad>${other}</div>${other}<meta name=robots content=noindex><a href=/last>`,
      { selectors },
    );
  const reading = read("one", "one");
  expect(reading).toMatchObject({ links: [`${SITE}/last`], directives: { noindex: expect.any(String) } });
  expect(read("one", "two").blocks).toEqual(reading.blocks);
  expect(read("two", "one").blocks).not.toEqual(reading.blocks);
});

test("a page of nothing but menus shows an edit in its last one", () => {
  const read = (word) => readPage(`<nav>${MUCH_TEXT}</nav><nav>${word}</nav>`).blocks;
  expect(read("one")).not.toEqual(read("two"));
});

test("an edit at the end of a very long attribute shows, and nothing is lost", () => {
  const read = (end) => readPage(`<p><img src="data:image/png;base64,${"A".repeat(2 * LIMITS.pieceBytes)}${end}">`);
  expect(read("B").blocks).not.toEqual(read("C").blocks);
  expect(read("B").isPartial).toBeUndefined();
});

test("links and structured data that are left out are reported", () => {
  const links = Array.from({ length: LIMITS.pageLinks + 1 }, (_, n) => `<a href=/${n}>`);
  const reading = readPage(links.join(""));
  expect([reading.links.length, reading.isPartial]).toEqual([LIMITS.pageLinks, true]);
  expect(readPage(jsonLd("a".repeat(LIMITS.jsonLdLength))).isPartial).toBe(true);
});
