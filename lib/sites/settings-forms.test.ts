import { expect, test } from "vitest";
import { readContentTypes, readHosts, readParameters, readRecipients, readSources } from "./settings-forms";

const sources = (lines) => readSources({ url: "https://shop.test/blog/" }, lines);

test.each([
  { read: readParameters, typed: ["ref, ?sort=price&page", "ref"], means: ["ref", "sort", "page"] },
  { read: readHosts, typed: ["CDN.test", "https://api.test:8443/v1"], means: ["cdn.test", "api.test:8443"] },
  { read: readContentTypes, typed: ["Text/Plain; charset=utf-8"], means: ["text/plain"] },
  {
    read: readRecipients,
    typed: ['"Last, First" <A@x.test>; b@x.test,', "a@x.test"],
    means: ["a@x.test", "b@x.test"],
  },
  {
    read: sources,
    typed: ["/feed.xml", "urls.txt", "other.test/sitemap.xml"],
    means: ["https://shop.test/feed.xml", "https://shop.test/blog/urls.txt", "https://other.test/sitemap.xml"],
  },
])("$typed is read as people mean it", ({ read, typed, means }) => {
  expect(read(typed)).toEqual(means);
});

test.each([
  { read: readHosts, line: "two words" },
  { read: readContentTypes, line: "docx" },
  { read: readRecipients, line: "the web team" },
  { read: sources, line: "file:///etc/urls.txt" },
])("$line is refused by name", ({ read, line }) => {
  expect(() => read([line])).toThrow(`“${line}”`);
});
