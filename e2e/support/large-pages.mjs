// Pages of the largest size that is read, each made of one kind of markup.
const SIZE = 15 * 1024 * 1024 - 1000;
const attributes = (n) => Array.from({ length: 250 }, (_, at) => ` a${n}-${at}=1`).join("");

/** What comes first, what is repeated (or makes the nth piece), and what ends it. Links lead to /elsewhere/. */
export const SHAPES = {
  "stray brackets": ["<p>", "<", " </p>"],
  "spaces in a link": ['<a href="/elsewhere/', " ", 'y">x</a>'],
  "JSON-LD": ['<script type="application/ld+json">[', "{},", "{}]</script>"],
  "JSON-LD scripts": ["", `<script type="application/ld+json">[${"{},".repeat(100_000)}{}]</script>`],
  "distinct links": ["", (n) => `<a href=/elsewhere/${n}>a</a>`],
  "links under a long base": [`<base href="/elsewhere/${"a".repeat(1900)}/">`, (n) => `<a href=${n}>a</a>`],
  "links that need escapes": ["", (n) => `<a href="/elsewhere/${n}${"é".repeat(20_000)}">a</a>`],
  "double spaces": ["<p>—", "a  "],
  paragraphs: ["", (n) => `<p>${n}`],
  "an untidy heading": ["<h1>—", "a\n", "</h1>"],
  "an untidy title": ["<title>—", "a\n", "</title>"],
  images: ["", (n) => `<img src=/elsewhere/${n}.png>`],
  "source sets": ["", `<img srcset="${"a 1w,".repeat(20_000)}">`],
  "bold tags": ["", "<b>a</b>"],
  "an attribute of entities": ['<p title="', "&lt;", '">'],
  entities: ["<p>", "&mdash;"],
  attributes: ["", (n) => `<link${attributes(n)}>`],
  "tag names": ["", (n) => `<x${n}></x${n}>`],
  metas: ["", (n) => `<meta name=a${n} content=b>`],
  "robots tags": ["", `<meta name=robots content="${"a,".repeat(100)}">`],
  "line breaks": ["", "a<br>"],
  menus: ["", "<nav>a</nav>"],
  translations: ["", (n) => `<link rel=alternate hreflang=de href=/elsewhere/${n}>`],
  videos: ["", (n) => `<video src=/elsewhere/${n}.mp4 poster=a.png></video>`],
  digits: ["<p>", "1 view "],
  "deep nesting": ["", "<div class=menu>"],
  "streamed segments": ['<template id="B:0"></template>', "<div>"],
  "a legacy encoding": ["<meta charset=windows-1252><p>", Buffer.from([0x97])],
};

export function largePage(shape) {
  const [before, piece, after = ""] = SHAPES[shape];
  const page = Buffer.alloc(SIZE + 1000);
  let length = page.write(before);
  if (typeof piece !== "function") {
    const end = SIZE - ((SIZE - length) % Buffer.byteLength(piece));
    page.fill(piece, length, end);
    length = end;
  } else {
    for (let n = 0, next = piece(0); length + Buffer.byteLength(next) < SIZE; next = piece(++n))
      length += page.write(next, length);
  }
  length += page.write(`${after}<a href="/last">Last</a>`, length);
  return page.subarray(0, length);
}
