import { hashBytes } from "../../files/store";

/** Lies beside the delivered files, and says which site wrote which bytes under which name. */
export const RECORD_NAME = ".mapwright-files";

const HEADING = "# Mapwright replaces or removes only the files whose fingerprints are listed here. Keep this file.";

/** One file as it was written. The record may be served, and the IndexNow key is a file's name, so both are hashed. */
export interface RecordedFile {
  nameHash: string;
  contentHash: string;
}

/** One site's part of the record. */
export interface Section {
  /** The fingerprint of the address that was crawled, which may be a private one. */
  fingerprint: string;
  /** The address that the sitemaps themselves give the site. */
  publicUrl: string;
  /** One line that the guard leaves for a later run with a new data folder. */
  guardState?: string;
  files: RecordedFile[];
}

export interface OwnershipRecord {
  /** Files listed by Mapwright's first release, whose record named no site. */
  unattributed: RecordedFile[];
  sections: Section[];
}

export function recordedFile({ name, hash }: { name: string; hash: string }): RecordedFile {
  return { nameHash: hashBytes(name), contentHash: hash };
}

/** The content hashes that are listed for a name: two, after a delivery that was cut short. */
export function hashesFor(files: RecordedFile[], name: string): string[] {
  const wanted = hashBytes(name);
  return files.filter(({ nameHash }) => nameHash === wanted).map(({ contentHash }) => contentHash);
}

export function parseRecord(text: string): OwnershipRecord {
  const record: OwnershipRecord = { unattributed: [], sections: [] };
  for (const line of text.split(/\r?\n/)) {
    const [first = "", second = "", publicUrl = ""] = line.split(" ");
    const section = record.sections.at(-1);
    if (first === "site") record.sections.push({ fingerprint: second, publicUrl, files: [] });
    else if (first === "guard" && section) section.guardState = line.slice(first.length + 1);
    else if (/^[0-9a-f]{64}$/.test(first)) {
      (section?.files ?? record.unattributed).push({ nameHash: first, contentHash: second });
    }
  }
  return record;
}

/** Sorted, so that the same files always give the same text. */
export function formatRecord({ unattributed, sections }: OwnershipRecord): string {
  const lines = (files: RecordedFile[]): string =>
    [...new Set(files.map(({ nameHash, contentHash }) => `${nameHash} ${contentHash}\n`))].sort().join("");
  const sites = sections
    .filter(({ files }) => files.length > 0)
    .map(
      ({ fingerprint, publicUrl, guardState, files }) =>
        `site ${fingerprint} ${publicUrl}\n${guardState ? `guard ${guardState}\n` : ""}${lines(files)}`,
    );
  return `${HEADING}\n${lines(unattributed)}${sites.sort().join("")}`;
}

/** The record with nobody's claim on these names. */
export function withoutNames({ unattributed, sections }: OwnershipRecord, names: string[]): OwnershipRecord {
  const taken = new Set(names.map(hashBytes));
  const rest = (files: RecordedFile[]): RecordedFile[] => files.filter(({ nameHash }) => !taken.has(nameHash));
  return { unattributed: rest(unattributed), sections: sections.map((one) => ({ ...one, files: rest(one.files) })) };
}
