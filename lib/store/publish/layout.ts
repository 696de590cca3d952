import type { FileSettings } from "../../sitemaps/file-settings";
import type { SharedText } from "../../sitemaps/shared-text";
import type { Scope } from "../../urls/scope";

/** Where the files are served, and the hubs and key that go with them. These are updated even during a hold. */
export interface Addressing {
  base: string;
  hubs: string[];
  indexNowKey: string | null;
}

/** The settings that every entry and file depends on: a change in any of them rebuilds all. */
export interface Shape {
  name: string;
  scope: Scope;
  language: string;
  /** Absent when the pages share nothing. */
  shared?: SharedText;
  files: Omit<FileSettings, "baseUrl" | "hubs" | "indexNowKeyFile">;
  /** Mapwright's version. */
  program: string;
}

/** Besides its entries, all that a version's files are made from. It is stored as JSON with each version. */
export interface Layout {
  shape: Shape;
  /** A hash of robots.txt and the repeated blocks. When it changes, every page is read again. */
  rules: number;
  addressing: Addressing;
  description: string;
  /** The host in the feeds' permanent ids. */
  firstHost: string;
  /** The time of the first publication. */
  since: number;
}
