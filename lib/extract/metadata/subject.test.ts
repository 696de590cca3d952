import { expect, test } from "vitest";
import { jsonLd, readPage } from "@/e2e/support/reading";

const offer = (availability: string) => ({ "@type": "Offer", availability: `https://schema.org/${availability}` });
const product = (more: object) => jsonLd({ "@type": "Product", name: "Mug", ...more });
const card = (name: string, ...states: string[]) =>
  `<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">${name}</b>${states
    .map(
      (state) => `<p itemprop="offers" itemscope><link itemprop="availability" href="https://schema.org/${state}"></p>`,
    )
    .join("")}</div>`;

test.each([
  ["one offer", product({ offers: offer("SoldOut") }), ["Product"], "out-of-stock"],
  ["the best of several offers", product({ offers: [offer("OutOfStock"), offer("InStock")] }), ["Product"], "in-stock"],
  ["variants", product({ hasVariant: [{ offers: offer("BackOrder") }] }), ["Product"], "pre-order"],
  ["microdata", card("Mug", "Discontinued"), ["Product"], "discontinued"],
  ["several offers in microdata", card("Mug", "OutOfStock", "InStock"), ["Product"], "in-stock"],
  ["Open Graph", '<meta property="product:availability" content="out of stock">', [], "out-of-stock"],
  ["a product beside related ones", card("Mug", "OutOfStock") + card("Jug", "InStock"), ["Product"], "out-of-stock"],
  ["a list of products", card("Cup", "OutOfStock") + card("Jug", "OutOfStock"), [], undefined],
  ["another page's product", product({ url: "/jug", offers: offer("OutOfStock") }), [], undefined],
])("type and availability: %s", (_, html, schemaTypes, availability) => {
  const reading = readPage(`<title>Mug – Shop</title>${html}`);
  expect([reading.schemaTypes, reading.availability]).toEqual([schemaTypes, availability]);
});

test.each([
  ['<nav><a href="/">Not these</a></nav><main><p>One <a href="/a b">two</a> three.</p><p>Четыре</p></main>', 4],
  ["<main><p>東京タワー is tall</p></main>", 7],
  ['<div id="root"></div><script src="/app.js"></script>', undefined],
])("%s has %s words", (html, count) => {
  expect(readPage(`<title>Title</title>${html}`).wordCount).toBe(count);
});
