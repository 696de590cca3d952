import fc from "fast-check";
import { Tokenizer } from "htmlparser2";
import { expect, test } from "vitest";
import { tokenize } from "./tokenizer";

function tokensOf(html, { isXml = false, isForeign = false } = {}, engine = undefined) {
  const tokens = [];
  const listener = {
    tag({ tag, form, attributes }, after) {
      tokens.push([form, tag.name, ...attributes.items]);
      return after;
    },
    text: (text) => tokens.push(["text", text]),
    cdata: (text) => tokens.push(["cdata", text]),
    isInForeignContext: () => isForeign,
  };
  tokenize(html, isXml, listener, engine);
  return tokens;
}

const PIECES = [
  ...["<p>", "</p>", "<P >", "</p x>", "<br/>", "<a href=/x>", '<a href="/a?b=1&amp;c">', "<a title='a>b'>", "</a>"],
  ...["<script>", "</script>", "<script/>", "<title>", "</title>", "<textarea>", "</textarea>", "<plaintext>", "<xmp>"],
  ...["<!--", "-->", "<![CDATA[", "]]>", "<!doctype html>", "<?php", "</>", "</ p>", "<s>", "<t>", "<i>"],
  ...["<", ">", "/", '"', "'", "=", " ", "\n", "<a ", "</", "b", "é“", "&amp;"],
];

test("tags that are known from earlier pages give the tokens that htmlparser2 gives", () => {
  const pages = fc.array(fc.constantFrom(...PIECES), { maxLength: 25 }).map((pieces) => pieces.join(""));
  const property = fc.property(pages, fc.record({ isXml: fc.boolean(), isForeign: fc.boolean() }), (html, options) => {
    const strided = [1, 2, 3, 4, 5].map(() => tokensOf(html, options));
    const expected = tokensOf(html, options, Tokenizer);
    expect(strided).toEqual(strided.map(() => expected));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("two tags with the same hash are told apart", () => {
  for (let sight = 0; sight < 5; sight++) tokensOf('<a href="A.a">');
  expect(tokensOf('<a href="B.B">')).toEqual([["start", "a", "href", "B.B"]]);
});

test("a tag that is cut off is not completed from the page before", () => {
  for (let sight = 0; sight < 5; sight++) tokensOf('x<a href="/whole">');
  expect(tokensOf('x<a href="/who')).toEqual([["text", "x"]]);
});
