import { expect, test } from "vitest";
import { readPastedSites } from "./pasted-sites";

const read = (text) =>
  readPastedSites(text).map(({ outcome }) => (outcome.state === "waiting" ? outcome.typed.address : outcome.state));

test.each([
  ["a.test\r\n\r\n  https://b.test/  \n,,\n", ["a.test", "https://b.test/"]],
  ["a.test, b.test;c.test d.test|e.test,", ["a.test", "b.test", "c.test", "d.test", "e.test"]],
  ["Client\tWebsite\nAcme Inc.\tacme.test\tjo@acme.test\t12.50\t3\t30.12.2026\t10:30", ["refused", "acme.test"]],
  ['"Acme, Ltd.","https://acme.test/","12/30/2026"\nb.test/,12/30/2026', ["https://acme.test/", "b.test/"]],
  [
    "1. a.test.\n- <https://b.test>\n• (c.test)\n[Shop](https://d.test/)",
    ["a.test", "https://b.test", "c.test", "https://d.test/"],
  ],
  ["a.test\nhttp://www.a.test/\nA.TEST/?utm_source=x\na.test/blog/", ["a.test", "repeat", "repeat", "a.test/blog/"]],
  ["\u200bhttps ://a.test\nhttp//b.test\nпример.рф", ["https://a.test", "http://b.test", "пример.рф"]],
  ["127.0.0.1:8080\nlocalhost\nintranet:81\n[::1]:82", ["127.0.0.1:8080", "localhost", "intranet:81", "[::1]:82"]],
  ["a.test/map/1,2/\nb.test/x,c.test/y", ["a.test/map/1,2/", "b.test/x", "c.test/y"]],
  ["to do\n#N/A\n42\njo@acme.test\nftp://a.test", ["refused", "refused", "refused", "refused", "refused"]],
  [" \n", []],
])("%j", (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test("each outcome names its line, and a password is not kept", () => {
  const lines = readPastedSites("a.test\n\nwww.a.test\nhttps://jo:hunter2@b.test/\njo:hunter2@c.test");
  expect(lines.slice(1, 3)).toMatchObject([
    { number: 3, text: "www.a.test", outcome: { ofLine: 1 } },
    { number: 4, text: "https://jo:…@b.test/", outcome: { problem: { message: expect.stringContaining("password") } } },
  ]);
  expect(JSON.stringify(lines)).not.toContain("hunter2");
});
