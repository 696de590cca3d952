import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

const PROGRAM = path.join(import.meta.dirname, "../../bin/mapwright.js");

/** One site, crawled again and again through the command line, and the score so far. */
export class Trial {
  falseChanges = 0;
  missedEdits = 0;
  faults = 0;
  /** Each listed address, decoded, with its date in the last publication. */
  dates = new Map();
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-dates-"));

  async crawl(url) {
    const out = path.join(this.#folder, "out");
    const data = path.join(this.#folder, "data");
    await promisify(execFile)(process.execPath, [PROGRAM, "generate", url, "--out", out, "--data", data]);
    const entries = fs
      .readdirSync(out)
      .filter((name) => name.startsWith("sitemap-pages-"))
      .flatMap((name) => [
        ...fs.readFileSync(path.join(out, name), "utf8").matchAll(/<loc>(.*?)<\/loc>\s*(?:<lastmod>(.*?)<)?/g),
      ]);
    this.dates = new Map(
      entries.map(([, loc, date]) => [decodeURI(loc.replaceAll("&amp;", "&")), date && Date.parse(date)]),
    );
    if (this.dates.size < entries.length) this.check("listed twice", [`${entries.length - this.dates.size} URLs`]);
  }

  /** Crawls, and counts which of the `watched` pages moved against which were `edited`. */
  async step(name, url, watched, edited = []) {
    const before = this.dates;
    await this.crawl(url);
    const compared = watched.filter((page) => before.has(page) && this.dates.has(page));
    const moved = compared.filter((page) => before.get(page) !== this.dates.get(page));
    const wrong = moved.filter((page) => !edited.includes(page));
    const missed = edited.filter((page) => !moved.includes(page));
    this.falseChanges += wrong.length;
    this.missedEdits += missed.length;
    console.log(
      `${name}: ${compared.length} compared, ${edited.length} edited, ${wrong.length} false, ${missed.length} missed`,
    );
    for (const page of wrong) console.log(`  false change: ${page}`);
    for (const page of missed) console.log(`  missed edit: ${page}`);
  }

  /** Every one of `pages` is a fault. */
  check(fault, pages) {
    this.faults += pages.length;
    console.log(`${fault}: ${pages.length}`);
    for (const page of pages) console.log(`  ${page}`);
  }

  close() {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }
}
