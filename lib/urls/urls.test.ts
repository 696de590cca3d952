import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSiteAddress } from "./address";
import { displayPath, dropTracking, escapePath, normalizePath, resolveUrl } from "./identity";
import { compilePattern, matchesPieces } from "./patterns";
import { createScope, locate, publicUrl } from "./scope";

const seeded = { seed: 3986, numRuns: 500 };
const RFC_3986_PATH = /^(?:[\w\-.~!$&'()*+,;=:@/?]|%[0-9A-Fa-f]{2})*$/;
const anyPath = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(..."%/?&=#[]|~'é7Eca 2") }));

describe("identity", () => {
  test.each([
    ["/é", "/%C3%A9"],
    ["/%c3%a9", "/%C3%A9"],
    ["/%7Eme", "/~me"],
    ["/a%2fb", "/a%2Fb"],
    ["/100%", "/100%25"],
    ["/?tag[]=a|b", "/?tag%5B%5D=a%7Cb"],
    ["/?q=it%27s", "/?q=it's"],
  ])("%s is known as %s", (path, identity) => {
    expect(normalizePath(path)).toBe(identity);
  });

  test.each([
    ["/a?utm_source=x&UTM_Medium=y", "/a"],
    ["/a?id=7&gclid=1&b=2", "/a?id=7&b=2"],
    ["/a?srsltid=Af&_gl=1*x&mc_cid=1&_hsenc=p&mtm_campaign=c&osCsid=9f&id=7", "/a?id=7"],
    ["/a?pk=4&mc=5&gl=it", "/a?pk=4&mc=5&gl=it"],
    ["/a;jsessionid=AB12?x=1", "/a?x=1"],
    [`/a?sid=${"0f".repeat(16)}`, "/a"],
    ["/a?sid=42", "/a?sid=42"],
    ["/a?ref=menu&referrer=1", "/a?referrer=1"],
    ["/a?", "/a"],
  ])("%s is fetched as %s", (path, fetched) => {
    expect(dropTracking(path, ["ref"])).toBe(fetched);
  });

  test("any path is escaped as RFC 3986 requires, once, and keeps its identity when shown decoded", () => {
    const property = fc.property(anyPath, (text) => {
      const path = normalizePath(`/${text}`);
      expect(escapePath(`/${text}`)).toMatch(RFC_3986_PATH);
      expect(normalizePath(path)).toBe(path);
      expect(normalizePath(displayPath(path))).toBe(path);
    });
    fc.assert(property, seeded);
  });

  test("a located link, written out and met again, is the same page", () => {
    const scope = createScope("https://example.com/");
    const property = fc.property(anyPath, (href) => {
      const url = resolveUrl(href, "https://example.com/a/b");
      const found = url && locate(scope, url);
      if (found) expect(locate(scope, resolveUrl(publicUrl(scope, found)))?.path).toBe(found.path);
    });
    fc.assert(property, seeded);
  });

  test("characters that would reorder a line stay escaped on screen", () => {
    expect(displayPath("/%D0%BC%D0%B8%D1%80%E2%80%AE%0A")).toBe("/мир%E2%80%AE%0A");
  });
});

describe("scope", () => {
  const scope = createScope("https://example.com/blog/", { homePath: "/blog" });
  test.each([
    ["https://example.com/blog/a", "/blog/a"],
    ["http://www.example.com/blog/a", "/blog/a"],
    ["https://example.com/blog", "/blog"],
    ["https://example.com/blogroll", undefined],
    ["https://example.com:8443/blog/a", undefined],
    ["https://shop.example.com/blog/a", undefined],
    ["https://example.com.other.test/blog/a", undefined],
  ])("%s is %s", (url, path) => {
    expect(locate(scope, url)?.path).toBe(path);
  });

  test("a staging copy is published at its public address, whose links are its own", () => {
    const staged = createScope("http://staging.test/copy/", { publicUrl: "https://example.com/shop/" });
    expect(locate(staged, "https://example.com/shop/%c3%a9")).toEqual({
      path: "/copy/%C3%A9",
      spelling: "/copy/%c3%a9",
    });
    expect(publicUrl(staged, { path: "/copy/a?b=/c" })).toBe("https://example.com/shop/a?b=/c");
    expect(locate(staged, "https://example.com/about")).toBeUndefined();
  });
});

describe("patterns", () => {
  test.each([
    ["/tag/*", "/tag/a", true],
    ["/tag/*", "/blog/tag/a", false],
    ["/tag", "/tag/a", false],
    ["*?sort=*", "/shop?sort=price", true],
    ["/caffè/*", "/caff%C3%A8/a", true],
    ["/caff%c3%a8/*", "/caff%C3%A8/a", true],
    ["https://example.com/a.*", "/a.pdf", true],
    ["/a.b", "/axb", false],
    ["/ab*ba", "/aba", false],
  ])("%s against %s is %s", (pattern, path, matches) => {
    expect(compilePattern(pattern)(path)).toBe(matches);
  });

  test("they agree with a regular expression", () => {
    const over = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 10 });
    const property = fc.property(over("ab*"), over("ab"), (pattern, text) => {
      expect(matchesPieces(pattern.split("*"), text)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text));
    });
    fc.assert(property, { ...seeded, numRuns: 3000 });
  });

  test("one that would make a backtracking matcher run for ever ends", () => {
    expect(compilePattern(`/${"*a".repeat(500)}*b*`)(`/${"a".repeat(100_000)}`)).toBe(false);
  });
});

describe("a typed address", () => {
  test.each([
    ["  Example.COM ", "https://example.com/", "/"],
    ["HTTP://Example.com/Blog", "http://example.com/Blog/", "/Blog"],
    ["example.com/blog/index.html?utm_source=x#top", "https://example.com/blog/", "/blog/index.html"],
    ["пример.рф", "https://xn--e1afmkfd.xn--p1ai/", "/"],
    ["https//example.com", "https://example.com/", "/"],
    ["<https://example.com/>\u200b", "https://example.com/", "/"],
    ["localhost:8080", "http://localhost:8080/", "/"],
    ["httpbin.example", "https://httpbin.example/", "/"],
  ])("%s is %s", (typed, url, homePath) => {
    expect(parseSiteAddress(typed)).toMatchObject({ url, homePath });
  });

  test.each([
    ["", /missing/],
    ["ftp://example.com", /Only http and https/],
    ["my site", /not a URL/],
    ["example", /no ending/],
    ["https://me:secret@example.com", /user name or password/],
  ])("“%s” is refused with its cause", (typed, cause) => {
    expect(() => parseSiteAddress(typed)).toThrow(cause);
  });
});
