import { isDeepStrictEqual } from "node:util";
import { readSource } from "../../extract/sources";
import { isStored, readStored } from "../../files/store";
import type { AnnouncedFile } from "../../store/submit/accepted-files";

/**
 * Whether it is a feed with the same items and dates as the one that an engine accepted. A setting or an upgrade can
 * reword a feed, which is no news. A feed's fingerprint is the hash that it is stored under.
 */
export function isOnlyReworded({ role, url, fingerprint }: AnnouncedFile, accepted: string | undefined): boolean {
  if (role !== "feed" || !accepted || ![accepted, fingerprint].every(isStored)) return false;
  const itemsOf = (hash: string): unknown[] => [...readSource(readStored(hash), url, "UTC").entries];
  return isDeepStrictEqual(itemsOf(accepted), itemsOf(fingerprint));
}
