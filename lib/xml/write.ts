import { create } from "xmlbuilder2";
import type { XMLBuilder } from "xmlbuilder2/lib/interfaces";
import { DAY, MINUTE, SECOND } from "../base/clock";
import { GENERATOR_MARK } from "../base/version";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;" };
const PLAIN = /^[ !#-%(-;=?-~]*$/;

export const XML_HEAD = `<?xml version="1.0" encoding="UTF-8"?>\n${GENERATOR_MARK}\n`;

/** An element with text or with children. A child that is false or empty stands for an optional one left out. */
export type XmlElement = [name: string, content?: string | XmlChild[], attributes?: Record<string, string>];
type XmlChild = XmlElement | false | "" | null | undefined;

/** One line, without the characters that XML forbids or that readers trip on. */
export function cleanText(text: string): string {
  return text.replace(/[\t\n\r]/g, " ").replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "");
}

/** For text and attributes, in XML and HTML alike. */
export function escapeMarkup(text: string): string {
  if (PLAIN.test(text)) return text;
  return cleanText(text).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

const days = new Map<number, string>();
const twoDigits = (value: number): string => String(value).padStart(2, "0");
const MINUTES = Array.from(
  { length: DAY / MINUTE },
  (_, at) => `${twoDigits(Math.floor(at / 60))}:${twoDigits(at % 60)}`,
);
const SECONDS = Array.from({ length: MINUTE / SECOND }, (_, at) => `:${twoDigits(at)}Z`);

/** A W3C Datetime, which is also RFC 3339. Only the day is left to Date, which is slow for a million times. */
export function isoDate(time: number): string {
  const day = Math.floor(time / DAY);
  if (!days.has(day)) days.set(day, new Date(time).toISOString().slice(0, 11));
  const seconds = Math.floor((time - day * DAY) / SECOND);
  return `${days.get(day)}${MINUTES[Math.floor(seconds / 60)]}${SECONDS[seconds % 60]}`;
}

// xmlbuilder2 leaves whatever looks like an entity as it is, so it is given text that is already escaped.
function append(parent: XMLBuilder, [name, content, attributes = {}]: XmlElement): void {
  const escaped = Object.entries(attributes).map(([key, value]) => [key, escapeMarkup(value)]);
  const element = parent.ele(name, Object.fromEntries(escaped));
  if (typeof content === "string") element.txt(escapeMarkup(content));
  else for (const child of content ?? []) if (child) append(element, child);
}

/** A whole document, for small files. Sets of URLs are written as plain strings, which is 25 times as fast. */
export function xmlDocument(root: XmlElement): string {
  const document = create();
  append(document, root);
  return `${XML_HEAD}${document.end({ headless: true, prettyPrint: true })}\n`;
}
