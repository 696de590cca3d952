import * as z from "zod";
import { plural } from "../../base/words";
import { PARAMETER_ROLES } from "../../listing/cleanup";
import type { Site } from "../../sites/site";
import { displayPath } from "../../urls/identity";
import { type Decision, decide, decisionSubject } from "./decisions";
import { cleanupGroups, groupName } from "./groups";
import { parameterTable, ROLE_LABELS } from "./parameters";

/** What an editor asks of Clean-up. It is flat, so that a preview's address can hold it. */
export const cleanupChange = z.object({
  change: z.enum(["on", "off", "decline", "role", "keep", "dismiss", "reset", "apply", "apply-all"]).default("on"),
  group: z.string().optional(),
  section: z.string().optional(),
  name: z.string().optional(),
  /** Absent to follow the learned role again. */
  role: z.enum(PARAMETER_ROLES).optional(),
});
export type CleanupChange = z.output<typeof cleanupChange>;

export interface CleanupPlan {
  /** Empty if it is so already, or if its group or parameter is gone. */
  decisions: Decision[];
  /** All that it decides, also what is so already. */
  subjects: string[];
  /** The change as a heading, and as a sentence once it is made. */
  title: string;
  summary: string;
}

type Wanted = Omit<CleanupPlan, "decisions" | "subjects"> & { wanted: Omit<Decision, "from">[] };

const SWITCH_CHANGES: Record<"on" | "off" | "decline", Wanted> = {
  on: { title: "Turn Clean-up on", summary: "Turned Clean-up on.", wanted: [{ on: ["enabled"], to: "on" }] },
  off: {
    title: "Turn Clean-up off",
    summary: "Turned Clean-up off.",
    wanted: [
      { on: ["enabled"], to: null },
      { on: ["offerDismissed"], to: "on" },
    ],
  },
  decline: {
    title: "Stop offering Clean-up",
    summary: "Dismissed the offer of Clean-up.",
    wanted: [{ on: ["offerDismissed"], to: "on" }],
  },
};

const GROUP_CHANGES = {
  keep: { to: "kept", doing: "Keep", done: "Kept" },
  dismiss: { to: "dismissed", doing: "Dismiss the suggestion", done: "Dismissed the suggestion" },
  apply: { to: "removed", doing: "Apply the suggestion", done: "Applied the suggestion" },
  reset: { to: null, doing: "Stop keeping", done: "Stopped keeping" },
};

function roleChange(site: Site, { section = "", name = "", role }: CleanupChange): Wanted {
  const isKnown = parameterTable(site).some((row) => row.section === section && row.name === name);
  const what = `“${name}” on ${displayPath(section)} ${role ? `the role “${ROLE_LABELS[role]}”` : "its learned role"}`;
  const wanted = isKnown ? [{ on: ["role", section, name], to: role ?? null }] : [];
  return { title: `Give ${what}`, summary: `Gave ${what}.`, wanted };
}

async function wantedBy(site: Site, request: CleanupChange): Promise<Wanted> {
  const { change, group = "" } = request;
  if (change === "on" || change === "off" || change === "decline") return SWITCH_CHANGES[change];
  if (change === "role") return roleChange(site, request);
  const groups = site.settings.cleanup.enabled ? await cleanupGroups(site) : [];
  const suggested = groups.filter(({ state }) => state === "suggested");
  if (change === "apply-all") {
    const wanted = suggested.map(({ key }) => ({ on: ["group", key], to: "removed" }));
    return { title: "Apply all suggestions", summary: `Applied ${plural(wanted.length, "suggestion")}.`, wanted };
  }
  const { to, doing, done } = GROUP_CHANGES[change];
  // From a screen that is out of date, a suggestion must not overturn what another editor decided.
  const isOpen = (change === "apply" || change === "dismiss" ? suggested : groups).some(({ key }) => key === group);
  const name = `“${groupName(group)}”`;
  return {
    title: `${doing} ${name}`,
    summary: `${done} ${name}.`,
    wanted: isOpen ? [{ on: ["group", group], to }] : [],
  };
}

export async function planCleanup(site: Site, request: CleanupChange): Promise<CleanupPlan> {
  const { wanted, ...words } = await wantedBy(site, request);
  return { ...words, decisions: decide(site.settings.cleanup, wanted), subjects: wanted.map(decisionSubject) };
}
