// Measures the page reader on real pages that others labelled. docs/accuracy.md has the method.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { decodeHTML } from "entities/decode";
import { loadLibrary } from "./measure.mjs";

const USAGE = `Usage:
  node bench/reading.mjs dates FOLDER [--list]     a checkout of github.com/adbar/htmldate
  node bench/reading.mjs content FOLDER [--list]   a checkout of github.com/adbar/trafilatura
--list names each miss in the tuning half.`;

const [kind, folder, flag] = process.argv.slice(2);
const OPTIONS = { selectors: { content: "", ignore: [] }, timeZone: "UTC", dropParameters: [], ownOrigins: [] };
const HOUR = 3_600_000;

/** Whether a time falls on a day in some time zone, as the labels are in each site's own. */
const isOnDay = (time, day) => time > Date.parse(day) - 14 * HOUR && time < Date.parse(day) + 36 * HOUR;

function judgeDate({ modified, published }, { date: day }) {
  // As in a sitemap, the date is never earlier than the publication.
  const date = modified === undefined ? published : Math.max(modified, published ?? modified);
  if (date === undefined) return [["no date", day]];
  if (isOnDay(date, day)) return [["labelled day"]];
  if (date === modified && date > Date.parse(day)) return [["later modification"]];
  return [["wrong date", `${new Date(date).toISOString()} for ${day}`]];
}

function judgeContent({ lines }, labels, body) {
  const squeeze = (text) => text.replace(/⟨[^⟩]*⟩|[\s\u00ad\u200b]/g, "").normalize();
  const text = squeeze(lines.join(""));
  const isRead = (passage) => text.includes(squeeze(passage));
  const missOf = (passage) => {
    const markup = decodeHTML(body.toString().replace(/<(script|style)\b.*?<\/\1>|<[^>]*>/gis, ""));
    return squeeze(markup).includes(squeeze(passage))
      ? ["content missed", passage]
      : ["content not in the page's text"];
  };
  return [
    ...labels.with.map((passage) => (isRead(passage) ? ["content read"] : missOf(passage))),
    ...labels.without.map((passage) => (isRead(passage) ? ["boilerplate read", passage] : ["boilerplate left out"])),
  ];
}

const CORPORA = {
  dates: { labels: ["eval_default.json", "eval_mediacloud_2020.json"], judge: judgeDate },
  content: { labels: ["evaldata.json"], judge: judgeContent },
};
if (!Object.hasOwn(CORPORA, kind) || !folder) {
  console.error(USAGE);
  process.exit(2);
}

const { readHtml } = await loadLibrary();
const inTests = (...parts) => path.join(folder, "tests", ...parts);
// A page that its labellers could not date has NaN, which is not JSON.
const readLabels = (name) => JSON.parse(fs.readFileSync(inTests(name), "utf8").replaceAll(": NaN", ": null"));
const pages = CORPORA[kind].labels.flatMap((name) => Object.entries(readLabels(name)));
const counts = {};
for (const [address, labels] of pages) {
  const file = ["cache", "eval", "test_set"].map((place) => inTests(place, labels.file)).find(fs.existsSync);
  if (!file || labels.date === null) continue;
  const body = fs.readFileSync(file);
  // Many pages were saved as UTF-8 with their old meta tag still in them.
  const headers = { "content-type": isUtf8(body) ? "text/html; charset=utf-8" : "text/html" };
  const url = URL.canParse(address) ? new URL(address).href : "https://example.com/";
  const half = createHash("sha256").update(labels.file).digest()[0] % 2 === 0 ? "tuning" : "held out";
  for (const [outcome, miss] of CORPORA[kind].judge(readHtml({ url, headers, body }, OPTIONS), labels, body)) {
    counts[outcome] ??= { tuning: 0, "held out": 0, all: 0 };
    counts[outcome][half]++;
    counts[outcome].all++;
    if (flag === "--list" && miss && half === "tuning") console.log([outcome, file, miss].join("\t"));
  }
}
console.table(Object.fromEntries(Object.entries(counts).sort()));
