import * as z from "zod";
import { AppError, isAppError } from "../base/errors";
import { parseSiteAddress } from "../urls/address";
import { resolveUrl } from "../urls/identity";
import type { Site } from "./site";

// What editors type into a site's settings, read as they mean it.

export function readPublicUrl(typed: string): string {
  try {
    return typed.trim() && parseSiteAddress(typed).url;
  } catch (error) {
    throw isAppError(error) ? new AppError("bad-address", { ...error.problem, field: "publicUrl" }) : error;
  }
}

/** Full addresses, or paths on the site. */
export function readSources(site: Site, lines: string[]): string[] {
  const sources = lines.map((line) => {
    const withScheme = /^[\w-]+(\.[\w-]+)+(:\d+)?\//.test(line) ? `${new URL(site.url).protocol}//${line}` : line;
    const url = resolveUrl(withScheme, site.url);
    if (url) return url;
    const remedy = "Give a full URL, or a path such as /feed.xml.";
    throw new AppError("bad-source", { message: `“${line}” is not a URL.`, remedy, field: "crawl.sources" });
  });
  return [...new Set(sources)];
}

/** "ref, ?sort=price&page" gives ref, sort and page. */
export function readParameters(lines: string[]): string[] {
  const names = lines.flatMap((line) => line.split(/[\s,&?]+/)).map((pair) => pair.split("=")[0] ?? "");
  return [...new Set(names.filter(Boolean))];
}

export function readHosts(lines: string[]): string[] {
  const hosts = lines.map((line) => {
    const host = URL.parse(line.includes("://") ? line : `https://${line}`)?.host;
    if (host) return host;
    const remedy = "Give one a line, such as cdn.example.com.";
    throw new AppError("bad-host", { message: `“${line}” is not a host name.`, remedy, field: "crawl.renderHosts" });
  });
  return [...new Set(hosts)];
}

export function readContentTypes(lines: string[]): string[] {
  const types = lines.map((line) => {
    const type = line.split(";")[0]?.trim().toLowerCase() ?? "";
    if (/^[\w.+-]+\/[\w.+-]+$/.test(type)) return type;
    const remedy = "Give one a line, such as text/plain.";
    throw new AppError("bad-type", { message: `“${line}” is not a content type.`, remedy, field: "listing.pageTypes" });
  });
  return [...new Set(types)];
}

/** One a line or with commas between, with or without a name as mail programs copy them. */
export function readRecipients(lines: string[]): string[] {
  const entries = lines.flatMap((line) => line.replace(/"[^"]*"/g, "").split(/[,;]/)).filter((entry) => entry.trim());
  const addresses = entries.map((entry) => {
    const address = (/<([^<>]*)>/.exec(entry)?.[1] ?? entry).trim().toLowerCase();
    if (z.email().safeParse(address).success) return address;
    const message = `“${entry.trim()}” is not an e-mail address.`;
    throw new AppError("bad-recipient", { message, remedy: "Give one a line.", field: "recipients" });
  });
  return [...new Set(addresses)];
}
