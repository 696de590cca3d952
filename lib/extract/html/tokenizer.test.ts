import { decodeHTML } from "entities/decode";
import fc from "fast-check";
import { Tokenizer } from "htmlparser2";
import { expect, test } from "vitest";
import { LIMITS } from "../../base/limits";
import { Source } from "./source";
import { tokenize } from "./tokenizer";

const ATTRIBUTES = ["a", "id", "=", "é"];

/** Runs of text are joined, as tokenizers may cut them anywhere. */
function addText(tokens, text) {
  if (typeof tokens.at(-1) === "string") tokens[tokens.length - 1] += text;
  else tokens.push(text);
}

function ours(html, isXml = false) {
  const tokens = [];
  tokenize(new Source(Buffer.from(html)), isXml, {
    tag: ({ tag, form, attributes }) => tokens.push([form, tag.name, ATTRIBUTES.map((name) => attributes.get(name))]),
    text: (text) => addText(tokens, decodeHTML(text)),
    cdata: (text) => addText(tokens, text),
    isInForeignContext: () => false,
  });
  return tokens;
}

function htmlparser2s(html, isXml) {
  const tokens = [];
  let [name, attribute, attributes] = ["", [], []];
  const emit = (form) =>
    tokens.push([form, name, ATTRIBUTES.map((wanted) => attributes.find(([key]) => key === wanted)?.[1])]);
  const begin = (start, end) => {
    [name, attributes] = [html.slice(start, end).toLowerCase(), []];
  };
  const listener = {
    onopentagname: begin,
    onattribname(start, end) {
      attribute = [html.slice(start, end).toLowerCase(), ""];
      attributes.push(attribute);
    },
    onattribdata(start, end) {
      attribute[1] += html.slice(start, end);
    },
    onopentagend: () => emit("start"),
    onselfclosingtag: () => emit("self-closing"),
    onclosetag(start, end) {
      begin(start, end);
      emit("end");
    },
    ontext: (start, end) => start >= 0 && addText(tokens, html.slice(start, end)),
    oncdata: (start, end, offset) => end - offset > start && addText(tokens, html.slice(start, end - offset)),
  };
  const ignoring = new Proxy(listener, { get: (own, key) => own[key] ?? (() => false) });
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: isXml }, ignoring);
  tokenizer.write(html);
  tokenizer.end();
  return tokens;
}

test("broken markup gives the tokens that htmlparser2 gives", () => {
  const pieces =
    `< < </ > > /> / = = " ' a A id é 😀 - <p <p> </p> <b|a=1> <b|a=2> | | \n <!-- --> --!> <! <? <!doctype <![CDATA[ ]]>
    <script <SCRIPT> </script </script> <title> </TITLE> <textarea> <style> </style> <xmp> <iframe> <plaintext>`
      .split(/ +/)
      .map((piece) => piece.replace("|", " "));
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: "max" }), fc.boolean(), (parts, isXml) => {
      // htmlparser2 takes some tags that the page's end cuts off for text.
      const html = `${parts.join("")} x `;
      expect(ours(html, isXml)).toEqual(htmlparser2s(html, isXml));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(["<p", "<script", "<p a", "<p a=", '<p a="', "<p /", "</p", "<!", "<!--", "<![CDATA["])(
  "%s at the end of a page is dropped (HTML §13.2.5)",
  (end) => expect(ours(`x${end}`)).toEqual(["x"]),
);

test.each(["&amp;", "&CounterClockwiseContourIntegral;", "é", "😀"])("a long text is never cut inside %s", (unit) => {
  for (let shift = 0; shift < 5; shift++) {
    const text = "x".repeat(LIMITS.pieceBytes - 40 - shift) + unit.repeat(50);
    expect(ours(text)).toEqual([decodeHTML(text)]);
  }
});
