import path from "node:path";
import * as z from "zod";
import { describeProblem, isAppError } from "../base/errors";
import { hasControls, NAME_PROBLEM } from "../base/fields";
import type { Overrides } from "../sites/site";
import { parseSiteAddress, type SiteAddress } from "../urls/address";
import { escapeUrl, resolveUrl } from "../urls/identity";
import { readArguments, usageError } from "./usage";

export const GENERATE_HELP = `Usage: mapwright generate <url> --out DIR [options]

Crawls a site once and writes its sitemaps and feeds to DIR. It tells no search engine.

  --out DIR           Where the files go. It may be a web root: only this site's unedited files are replaced
  --data DIR          Where the site is remembered, so that a second run is a re-crawl
  --base-url URL      Where the files will be served, if not in the site's own folder
  --public-url URL    The site's public URL, when <url> is a staging or back-end copy
  --name NAME         What the feeds and the HTML sitemap call the site, if not the name that it declares
  --exclude PATTERN   Exclude URLs whose whole path and query match; * is anything. Repeatable
  --concurrency N     Requests at once, 1 to 64 (default 8)
  --delay MS          Time between requests, in place of the site's Crawl-delay
  --timeout SECONDS   Time for one request (default 30)
  --max-pages N       Stop after N URLs; no page that was not reached is dropped
  --render            Run each page's JavaScript in Chromium
  --cleanup           Exclude sorted, filtered and printable views, and tools such as sign-in (on for new sites)
  --no-cleanup        Include those too
  --no-stylesheet     Write XML sitemaps without the CSS that lets a browser show them as a list
  --force             Publish even if the safety check would hold it (never an empty sitemap)
  --overwrite         Replace files of the same name that are not this site's, or were edited
  --json              Print the result as one JSON object

Options hold for this run only. Exit codes: 0 published, 1 failed, 2 wrong usage, 3 held by the safety check.`;

export interface GenerateOptions {
  address: SiteAddress;
  out: string;
  overrides: Overrides;
  maxPages?: number;
  force: boolean;
  overwrite: boolean;
  json: boolean;
}

const text = { type: "string" } as const;
const flag = { type: "boolean", default: false } as const;

function numberOption(
  name: string,
  given: string | undefined,
  schema: z.ZodType<number>,
  wanted: string,
): number | undefined {
  if (given === undefined) return undefined;
  const parsed = schema.safeParse(/^\d+(\.\d+)?$/.test(given) ? Number(given) : undefined);
  if (!parsed.success) throw usageError(`--${name} must be ${wanted}, not '${given}'.`);
  return parsed.data;
}

function addressOption(name: string, given: string): SiteAddress {
  try {
    return parseSiteAddress(given);
  } catch (error) {
    throw isAppError(error) ? usageError(`${name}: ${describeProblem(error.problem)}`) : error;
  }
}

function folderAddress(given: string): string {
  const url = resolveUrl(given);
  if (!url || url.includes("?")) throw usageError(`--base-url must be the full URL of a folder, not '${given}'.`);
  return escapeUrl(url.endsWith("/") ? url : `${url}/`);
}

/** Leaves out what was not given, which would otherwise hide the site's own setting. */
function given<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}

export function readGenerateOptions(args: string[]): GenerateOptions {
  const { values, positionals } = readArguments(
    args,
    {
      out: text,
      "base-url": text,
      "public-url": text,
      name: text,
      exclude: { type: "string", multiple: true, default: [] },
      concurrency: text,
      delay: text,
      timeout: text,
      "max-pages": text,
      render: flag,
      cleanup: flag,
      "no-cleanup": flag,
      "no-stylesheet": flag,
      force: flag,
      overwrite: flag,
      json: flag,
    },
    ["The site's URL"],
  );
  const { out, exclude, force, overwrite, json, "base-url": baseUrl, "public-url": publicUrl } = values;
  if (!out) throw usageError("--out is missing: name the folder that the files go to.");
  if (exclude.some((pattern) => pattern.trim() === ""))
    throw usageError("--exclude needs a pattern, such as '/tag/*'.");
  const name = values.name?.replace(/\s+/g, " ").trim();
  if (hasControls(name ?? "")) throw usageError(`--name: ${NAME_PROBLEM}`);
  if (name === "") throw usageError("--name needs the site's name, such as 'Harbour Gazette'.");
  if (values.cleanup && values["no-cleanup"]) throw usageError("Give --cleanup or --no-cleanup, not both.");
  const settings = {
    cleanup: values.cleanup || values["no-cleanup"] ? { enabled: Boolean(values.cleanup) } : {},
    general: given({ publicUrl: publicUrl === undefined ? undefined : addressOption("--public-url", publicUrl).url }),
    files: baseUrl === undefined ? {} : { baseUrl: folderAddress(baseUrl) },
    crawl: values.render ? { render: "on" as const } : {},
    speed: given({
      concurrency: numberOption(
        "concurrency",
        values.concurrency,
        z.int().min(1).max(64),
        "a whole number from 1 to 64",
      ),
      delay: numberOption("delay", values.delay, z.number().max(3_600_000), "a number of milliseconds"),
      timeout: numberOption(
        "timeout",
        values.timeout,
        z.number().positive().max(3600),
        "a number of seconds, up to 3,600",
      ),
    }),
  };
  return {
    address: addressOption("The site's URL", positionals[0] ?? ""),
    out: path.resolve(out),
    // Whoever has the command line may reach whatever this machine can.
    overrides: { settings, exclude, name, allowPrivate: true, noStylesheet: values["no-stylesheet"] },
    maxPages: numberOption("max-pages", values["max-pages"], z.int().min(1), "a whole number above 0"),
    force,
    overwrite,
    json,
  };
}
