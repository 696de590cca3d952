import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../base/limits";
import { parseRobots, robotsAccess } from "./robots";

const allows = (text, path, agent = "Mapwright") => parseRobots(text).blockedBy(agent, path) === undefined;

test.each([
  [200, "obey-file", "RFC 9309 §2.3.1.1"],
  [301, "allow-all", "§2.3.1.2: too many redirects"],
  [401, "allow-all", "§2.3.1.3"],
  [404, "allow-all", "§2.3.1.3"],
  [429, "disallow-all", "Google"],
  [503, "disallow-all", "§2.3.1.4"],
])("an answer of %i means %s (%s)", (status, access) => {
  expect(robotsAccess(status)).toBe(access);
});

describe("matching (RFC 9309 §2.2.2, §2.2.3)", () => {
  test.each([
    ["Disallow: /a", "/about", false],
    ["Disallow: /a", "/A", true],
    ["Disallow:", "/a", true],
    ["Disallow: /", "/robots.txt", true],
    ["Disallow: /a\nAllow: /a/b", "/a/b/c", true],
    ["Allow: /a\nDisallow: /a/b", "/a/b/c", false],
    ["Disallow: /a\nAllow: /a", "/a", true],
    ["Allow: /page\nDisallow: /*.htm", "/page.htm", false],
    ["Allow: /$\nDisallow: /", "/", true],
    ["Allow: /$\nDisallow: /", "/a", false],
    ["Disallow: /*.php$", "/a/b.php", false],
    ["Disallow: /*.php$", "/a.php?x", true],
    ["Disallow: *?print=", "/a?print=1", false],
    ["Disallow: /a$b", "/a$b", false],
    ["Disallow: /a%2A", "/a*", false],
    ["Disallow: /a%2A", "/ab", true],
    ["Disallow: /a-%24", "/a-$", false],
    ["Disallow: /caffè", "/caff%c3%a8", false],
    ["Disallow: /%62az", "/baz", false],
    ["Disallow: /a%2Fb", "/a/b", true],
    ["Disallow: /a b", "/a%20b", false],
    ["Disallow: /a # why", "/a", false],
    ["Disallow: a", "/a", true],
  ])("%j and %s: allowed is %s", (rules, path, allowed) => {
    expect(allows(`User-agent: *\n${rules}`, path)).toBe(allowed);
  });

  test("the evidence is the line", () => {
    const allowed = parseRobots("User-agent: *\nDisallow: /\nAllow: /a").decidedBy("Googlebot", "/a");
    expect(allowed).toMatchObject({ allow: true, line: "Allow: /a" });
    expect(parseRobots("user-agent:*\n  DISALLOW:/a # x").blockedBy("Googlebot", "/a")).toBe("DISALLOW:/a");
  });
});

describe("groups (§2.2.1)", () => {
  test.each([
    ["a named group replaces *", "User-agent: *\nDisallow: /\nUser-agent: MAPWRIGHT\nDisallow: /b", true],
    ["a named group with no rules allows all", "User-agent: *\nDisallow: /\nUser-agent: mapwright", true],
    ["groups of one name merge", "User-agent: mapwright\nDisallow: /b\nUser-agent: mapwright\nDisallow: /a", false],
    ["only a whole token names us", "User-agent: mapwright-news\nUser-agent: map\nDisallow: /", true],
    ["rules before any group are dropped", "Disallow: /\nUser-agent: *", true],
    ["other lines end no group", "User-agent: *\n\nSitemap: /s\nCrawl-delay: 1\nUser-agent: x\nDisallow: /", false],
    ["Google: a version is ignored", "User-agent: Mapwright/1.2\nDisallow: /", false],
    ["Google: typos", "useragent: *\ndissallow: /a", false],
    ["Google: two words with no colon", "User-agent *\nDisallow /a", false],
    ["a byte order mark and CR line ends", "\ufeffUser-agent: *\rDisallow: /a\r", false],
  ])("%s", (_, text, allowed) => {
    expect(allows(text, "/a")).toBe(allowed);
  });

  test("Google: allowing index.html allows its folder", () => {
    const text = "User-agent: *\nDisallow: /\nAllow: /d/index.html";
    expect([allows(text, "/d/"), allows(text, "/d/x")]).toEqual([true, false]);
  });
});

test("sitemaps and Clean-param stand outside groups", () => {
  const robots = parseRobots(
    "Sitemap: https://a.test/s.xml\nClean-param: ref&sid /forum/\nsite-map: https://a.test/s.xml",
  );
  expect(robots.sitemaps).toEqual(["https://a.test/s.xml"]);
  expect(robots.cleanParams).toEqual([{ parameters: ["ref", "sid"], prefix: "/forum/" }]);
});

test.each([
  ["User-agent: *\nCrawl-delay: 0.5", 0.5],
  ["User-agent: *\nDisallow: /a\nCrawl-delay: 30", 30],
  ["User-agent: *\nCrawl-delay: 3600", 3600],
  ["User-agent: *\nCrawl-delay: soon", undefined],
  ["User-agent: bingbot\nCrawl-delay: 20\n\nUser-agent: *\nDisallow: /a", undefined],
])("the delay of %j is %s", (text, seconds) => {
  expect(parseRobots(text).crawlDelay("Mapwright")).toBe(seconds);
});

test("rules count up to the size limit, and half a rule never does", () => {
  const sized = (bytes) => `${"User-agent: *\n#".padEnd(bytes - 14, "x")}\nDisallow: /ab`;
  expect(allows(sized(LIMITS.robotsBytes), "/ab")).toBe(false);
  expect(allows(sized(LIMITS.robotsBytes + 1), "/ab")).toBe(true);
});

test("a pattern full of wildcards does not backtrack", () => {
  expect(allows(`User-agent: *\nDisallow: /${"*a".repeat(500)}b$`, `/${"a".repeat(2000)}`)).toBe(true);
});

test("a rule agrees with the regular expression that it stands for", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  fc.assert(
    fc.property(text("a", "b", "/", "*"), fc.constantFrom("", "$"), text("a", "b", "/"), (pattern, end, path) => {
      const matches = new RegExp(`^/${pattern.replaceAll("*", ".*")}${end}`).test(`/${path}`);
      expect(allows(`User-agent: *\nDisallow: /${pattern}${end}`, `/${path}`)).toBe(!matches);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("whatever the file, what blocks a path is one of its lines", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("User-agent: *\n", "Disallow: /", "Allow:", "\n", "*", "%"),
  );
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), fc.string({ unit: "binary" }), (pieces, path) => {
      const text = pieces.join("");
      expect(text).toContain(parseRobots(text).blockedBy("Googlebot", `/${path}`) ?? "");
    }),
    { seed: 1, numRuns: 200 },
  );
});
