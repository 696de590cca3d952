import {
  CLEANUP_CAUSES,
  type CleanupCause,
  type CleanupFinding,
  compileCleanup,
  isNotFetched,
} from "../../listing/cleanup";
import { CLEANUP_REASONS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { type SurveyedPage, scanFindings } from "../../store/cleanup/survey";
import { displayPath } from "../../urls/identity";

export const GROUP_STATES = ["removed", "suggested", "kept"] as const;
export type GroupState = (typeof GROUP_STATES)[number];

export interface GroupMember extends SurveyedPage {
  finding: CleanupFinding;
  state: GroupState;
  /** An editor's role for one of its parameters put it here. */
  byRole: boolean;
}

/** Those URLs of a group that are in one state. */
export interface CleanupGroup {
  key: string;
  state: GroupState;
  urls: number;
  notFetched: number;
  byRole: boolean;
  /** Fetched ones first. */
  examples: GroupMember[];
}

const EXAMPLES = 20;
/** Bounds memory on a site whose parameter names never repeat. */
const MOST_GROUPS = 2000;

/** The parts of a key that `groupOf` made. */
export function describeGroup(key: string): {
  cause: CleanupCause;
  label: string;
  section: string;
  parameter?: string;
} {
  const [cause = "", section = "", ...name] = key.split(" ");
  const label = Object.hasOwn(CLEANUP_CAUSES, cause) ? CLEANUP_CAUSES[cause as CleanupCause] : "Other URLs";
  return { cause: cause as CleanupCause, label, section, parameter: name.join(" ") || undefined };
}

/** Such as "Printable copy: /blog/*". */
export function groupName(key: string): string {
  const { label, section, parameter } = describeGroup(key);
  return section ? `${label}: ${displayPath(section)}${parameter ? `?${parameter}=` : ""}` : label;
}

/** With Clean-up off, what it would remove counts as suggested. */
function memberReader({ settings }: Site): (page: SurveyedPage) => GroupMember | undefined {
  const { enabled, keptGroups, dismissedGroups } = settings.cleanup;
  const cleanup = compileCleanup({ ...settings.cleanup, enabled: true });
  const [kept, dismissed] = [new Set(keptGroups), new Set(dismissedGroups)];

  function stateOf(
    { path, verdict, evidence, choice, finding }: SurveyedPage,
    applies: boolean,
  ): GroupState | undefined {
    if (CLEANUP_REASONS.includes(verdict) || isNotFetched(evidence)) return "removed";
    if (verdict !== "listed" && verdict !== "unchecked") return undefined;
    if (choice === "keep" || (finding && kept.has(finding.group))) return "kept";
    if (verdict !== "listed") return undefined;
    if (!enabled) return applies ? "suggested" : undefined;
    // A role that an editor gave may have settled the doubt.
    if (!finding || finding.sure || !cleanup(path, { ...finding, sure: true })) return undefined;
    return dismissed.has(finding.group) ? "kept" : "suggested";
  }

  return (page) => {
    const applied = cleanup(page.path, page.finding);
    const finding = applied ?? page.finding;
    const state = finding && stateOf(page, applied !== undefined);
    return state ? { ...page, finding, state, byRole: finding !== page.finding } : undefined;
  };
}

async function* members(site: Site): AsyncGenerator<GroupMember[]> {
  const read = memberReader(site);
  for await (const pages of scanFindings(site.id, site.settings.cleanup.parameters.length > 0))
    yield pages.flatMap((page) => read(page) ?? []);
}

function emptyGroup(key: string, state: GroupState): CleanupGroup {
  return { key, state, urls: 0, notFetched: 0, byRole: true, examples: [] };
}

function addMember(group: CleanupGroup, member: GroupMember): void {
  const isUnseen = isNotFetched(member.evidence);
  const fetched = group.urls - group.notFetched;
  if (isUnseen ? group.examples.length < EXAMPLES : fetched < EXAMPLES) {
    group.examples.splice(isUnseen ? group.examples.length : fetched, 0, member);
    group.examples.splice(EXAMPLES);
  }
  group.urls++;
  group.notFetched += Number(isUnseen);
  group.byRole &&= member.byRole;
}

/** A site's groups, the largest first. */
export async function cleanupGroups(site: Site): Promise<CleanupGroup[]> {
  const groups = new Map<string, CleanupGroup>();
  for await (const batch of members(site)) {
    for (const member of batch) {
      const { state, finding } = member;
      const id = `${state} ${finding.group}`;
      if (!groups.has(id) && groups.size < MOST_GROUPS) groups.set(id, emptyGroup(finding.group, state));
      const group = groups.get(id);
      if (group) addMember(group, member);
    }
  }
  // A decision outlasts its URLs and covers later ones, so it must stay in sight to be taken back.
  const { keptGroups, dismissedGroups } = site.settings.cleanup;
  for (const key of [...keptGroups, ...dismissedGroups])
    if (!groups.has(`kept ${key}`)) groups.set(`kept ${key}`, emptyGroup(key, "kept"));
  return [...groups.values()].sort((a, b) => b.urls - a.urls || (a.key < b.key ? -1 : 1));
}

/** One page of a group's URLs, in the order found. */
export async function groupMembers(
  site: Site,
  key: string,
  { skip, take }: { skip: number; take: number },
): Promise<{ rows: GroupMember[]; total: number }> {
  const rows: GroupMember[] = [];
  let total = 0;
  for await (const batch of members(site)) {
    for (const member of batch) {
      if (member.finding.group === key && total++ >= skip && rows.length < take) rows.push(member);
    }
  }
  return { rows, total };
}
