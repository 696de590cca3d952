import { describe, expect, test } from "vitest";
import { READ_OPTIONS, readPage, SITE } from "../../../e2e/support/reading";
import { readFile } from "../page";

const paths = (reading) => reading.links.map((url) => url.replace(SITE, ""));

describe("links", () => {
  test.each([
    ['<a href="a#x"></a><a href="../b"></a><a href="?p=2"></a><a href="a"></a>', ["/docs/a", "/b", "/docs/page?p=2"]],
    ['<a href="a"></a><base href="/x/"><base href="/y/">', ["/x/a"]],
    ['<A HREF=/a>x<a\nclass="a>b" href = " /b\n" href="/c">', ["/a", "/b"]],
    ['<a href="/q?a=1&amp;b=2&copy=3">', ["/q?a=1&b=2&copy=3"]],
    ['<area href="/a"><iframe src="/b"><a href="/no"></iframe><frame src="/c">', ["/a", "/b", "/c"]],
    ['<link rel="next" href="/a"><link rel="stylesheet" href="/no"><link rel="canonical" href="/b">', ["/a", "/b"]],
    ['<noscript><a href="/a"></a></noscript><nav><a href="/b"></a></nav>', ["/a", "/b"]],
    ['<!-- <a href="/no"> --><script>"<a href=/no>"</script><textarea><a href="/no"></textarea>', []],
    ['<div><template></div><template></template><a href="/no"></template><a href="/a">', ["/a"]],
    ['<svg><title/><style>a{}</style></svg><a href="/a">', ["/a"]],
    ['<a rel="noopener NoFollow" href="/no"></a><a rel="ugc" href="/a"></a>', ["/a"]],
    ['<a href="mailto:a@b.test"></a><a href="javascript:x()"></a><a href="http://[bad"></a><a>', []],
  ])("%s", (html, expected) => {
    expect(paths(readPage(html))).toEqual(expected);
  });

  test("remembered links don't leak between pages", () => {
    const html = '<a href="a"></a><a href="/b"></a><a href="?c"></a>';
    readPage(html, { url: "https://one.test/x/1" });
    expect(readPage(html, { url: "https://one.test/y/2" }).links).toEqual(
      ["/y/a", "/b", "/y/2?c"].map((path) => `https://one.test${path}`),
    );
    expect(readPage(html, { url: "http://two.test/y/3" }).links[1]).toBe("http://two.test/b");
  });

  test("XHTML can close a script in its start tag", () => {
    const headers = { "content-type": "application/xhtml+xml" };
    expect(paths(readPage('<script src="/x.js"/><a href="/a"/>', { headers }))).toEqual(["/a"]);
  });

  test("feeds and the WordPress API are named, not followed", () => {
    const reading = readPage('<link rel="alternate" type="application/rss+xml" href="/feed/">', {
      headers: { link: `<${SITE}/wp-json/>; rel="https://api.w.org/"` },
    });
    expect(reading).toMatchObject({ feeds: [`${SITE}/feed/`], wordpressApi: `${SITE}/wp-json/`, links: [] });
  });
});

describe("encodings", () => {
  const latin = (text) => Buffer.from(text, "latin1");
  test.each([
    ["a meta tag", latin('<meta charset="windows-1251"><title>\xC4\xEE\xEC</title>'), "", "Дом"],
    ["the header before the tag", latin('<meta charset="utf-8"><title>\xC4\xEE\xEC</title>'), "windows-1251", "Дом"],
    ["the mark before the header", Buffer.from("\ufeff<title>Дом</title>", "utf16le"), "latin1", "Дом"],
    ["an unknown label", Buffer.from("<title>Дом</title>"), "nonsense", "Дом"],
    ["a tag in a comment", Buffer.from('<!-- <meta charset="koi8-r"> --><title>Дом</title>'), "", "Дом"],
    ["a tag that says UTF-16", Buffer.from('<meta charset="utf-16"><title>Дом</title>'), "", "Дом"],
    ["Latin-1 as windows-1252", latin("<title>\x80 caff\xE8</title>"), "iso-8859-1", "€ caffè"],
    [
      "a late tag",
      latin(`<!--${" ".repeat(5000)}--><meta charset=windows-1251><title>\xC4\xEE\xEC</title>`),
      "",
      "Дом",
    ],
    [
      "an XML declaration",
      latin('<?xml version="1.0" encoding="windows-1251"?><title>\xC4\xEE\xEC</title>'),
      "",
      "Дом",
    ],
    ["no label", latin("<title>caff\xE8</title>"), "", "caffè"],
  ])("%s", (_, body, charset, title) => {
    expect(readPage(body, { headers: { "content-type": `text/html; charset=${charset}` } }).title).toBe(title);
  });

  test.each([
    ["windows-1251", "\xEC", "/%D0%BC?q=%EC"],
    ["shift_jis", "\x93\xFA", "/%E6%97%A5?q=%93%FA"],
  ])("in %s a path is UTF-8 and a query is not", (charset, bytes, path) => {
    expect(paths(readPage(latin(`<meta charset=${charset}><a href="/${bytes}?q=${bytes}">`)))).toEqual([path]);
  });
});

describe("directives", () => {
  const said = (reading) => Object.keys(reading.directives).join();
  test.each([
    ['<META NAME="ROBOTS" CONTENT="NOINDEX,FOLLOW">', "noindex"],
    ['<p><meta name="googlebot" content="none">', "noindex,nofollow"],
    ['<meta name="robots" content="index nofollow">', "nofollow"],
    ['<meta name="robots" content="max-image-preview: none, noimageindex">', "noimageindex"],
    ['<meta name="bingbot" content="noindex"><meta name="googlebot-news" content="noindex">', ""],
    ['<template><meta name="robots" content="noindex"></template>', ""],
  ])("%s", (html, expected) => {
    expect(said(readPage(html))).toBe(expected);
  });

  test.each([
    [["otherbot: noindex, nofollow"], ""],
    [["otherbot: noindex", "nofollow"], "nofollow"],
    [["otherbot: nofollow, googlebot: noindex"], "noindex"],
    [["max-snippet: 20, noindex"], "noindex"],
    [["unavailable_after: Fri, 25 Jun 2027 15:00:00 PST, nofollow"], "unavailableAfter,nofollow"],
    [["otherbot: unavailable_after: 2020-01-01"], ""],
  ])("X-Robots-Tag %j", (lines, expected) => {
    expect(said(readPage("", { headers: { "x-robots-tag": lines } }))).toBe(expected);
  });

  test("the earliest expiry wins, and the evidence is the tag", () => {
    const html = '<meta name="robots" content="noindex, unavailable_after: 2030-01-01">';
    const headers = { "x-robots-tag": "googlebot: unavailable_after: Friday, 25-Jun-27 15:00:00 GMT" };
    expect(readPage(html, { headers }).directives).toEqual({
      noindex: html,
      unavailableAfter: Date.UTC(2027, 5, 25, 15),
    });
  });
});

describe("canonicals", () => {
  const canonical = (href, more = "") => `<link rel="canonical" href="${href}" ${more}>`;
  test.each([
    ["relative", canonical("a#x"), `${SITE}/docs/a`],
    ["after the head's end tag", `<head></head>${canonical("/a")}<body>`, `${SITE}/a`],
    ["after a tracking pixel", `<head><noscript><img src="/p"></noscript>${canonical("/a")}`, `${SITE}/a`],
    ["twice, spelled differently", canonical("/%7Ea") + canonical("/~a?utm_source=x"), `${SITE}/%7Ea`],
    ["in the body", `<body>${canonical("/a")}`, undefined],
    ["after a stray element", `<head><div></div>${canonical("/a")}</head>`, undefined],
    ["after stray text", `<head>Warning${canonical("/a")}</head>`, undefined],
    ["qualified", canonical("/a", 'media="print"'), undefined],
    ["conflicting", canonical("/a") + canonical("/b"), "conflicting"],
    ["not http", canonical("ftp://site.test/a"), "unusable"],
  ])("%s", (_, html, expected) => {
    const reading = readPage(html);
    expect(reading.canonical ?? reading.canonicalFault).toBe(expected);
  });

  test("a header can conflict with the tag", () => {
    expect(readPage(canonical("/a"), { headers: { link: "</b>; rel=canonical" } }).canonicalFault).toBe("conflicting");
  });
});

test.each([
  ["0; URL='/new'", `${SITE}/new`],
  ["5,/new", `${SITE}/new`],
  ["0.5 ; url = /new", `${SITE}/new`],
  ["6; url=/new", undefined],
  ["0", undefined],
  ["0; url=/docs/page#top", undefined],
  ["soon; url=/new", undefined],
])("a refresh of %j leads to %s", (content, target) => {
  expect(readPage(`<meta http-equiv="Refresh" content="${content}">`).refreshTo).toBe(target);
  expect(readPage("", { headers: { refresh: content } }).refreshTo).toBe(target);
});

test("a refresh for browsers without scripts is no redirect", () => {
  expect(readPage('<noscript><meta http-equiv="refresh" content="0;url=/x"></noscript>').refreshTo).toBeUndefined();
});

test("a file is read from its headers and its bytes", () => {
  const link = '</a,b>; title="x, <y>"; rel="canonical", </it>; rel="alternate"; hreflang="it_IT"';
  const read = (text) =>
    readFile(
      { url: `${SITE}/a.pdf`, headers: { link, "x-robots-tag": "noindex" }, body: Buffer.from(text) },
      READ_OPTIONS,
    );
  expect(read("one")).toMatchObject({
    canonical: `${SITE}/a,b`,
    alternates: [{ language: "it_IT", url: `${SITE}/it` }],
    directives: { noindex: "X-Robots-Tag: noindex" },
    blocks: read("one").blocks,
  });
  expect(read("one").blocks).not.toEqual(read("two").blocks);
});
