import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Badge, Panel } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import { hasConditions } from "@/lib/listing/conditions";
import type { Site } from "@/lib/sites/site";
import type { CrawlNote } from "@/lib/store/crawl/types";
import { listRules } from "@/lib/store/rules";
import { displayPath } from "@/lib/urls/identity";
import { normalizePattern } from "@/lib/urls/patterns";
import { adjustCrawling, skipTrap } from "./actions";

/** The URLs that a note is about. */
const LISTS: Partial<Record<CrawlNote["kind"], string>> = {
  trap: "reason=trap",
  unreachable: "reason=unreachable",
  "login-wall": "status=error",
};

/** The one-click fix for a note, if it has one, and whether that has been applied. */
async function fixFor(site: Site, note: CrawlNote): Promise<{ done: boolean; button: ReactNode } | undefined> {
  const { dropParameters, render, renderHosts } = site.settings.crawl;
  const { kind, pattern, parameters = [], hosts = [] } = note;
  const adjust = (label: string, values: object): ReactNode => (
    <ActionButton action={adjustCrawling} values={{ siteId: site.id, ...values }}>
      {label}
    </ActionButton>
  );
  if (pattern) {
    return {
      done: (await listRules(site.id)).some(
        (rule) => !hasConditions(rule.conditions) && normalizePattern(rule.pattern) === normalizePattern(pattern),
      ),
      button: (
        <ActionButton action={skipTrap} values={{ siteId: site.id, pattern }}>
          Don't Fetch {displayPath(pattern)}
        </ActionButton>
      ),
    };
  }
  if (kind === "clean-param") {
    const done = parameters.every((name) => dropParameters.includes(name));
    return { done, button: adjust(`Ignore ${parameters.join(", ")}`, { parameters }) };
  }
  if (kind === "needs-script") {
    const button = (
      <>
        {adjust("Turn Rendering On", { render: true, hosts })}
        {hosts.length > 0 && ` This lets pages load scripts from ${hosts.join(", ")}.`}
      </>
    );
    return { done: render === "on", button };
  }
  if (kind !== "blocked-hosts") return undefined;
  return { done: hosts.every((host) => renderHosts.includes(host)), button: adjust("Allow these hosts", { hosts }) };
}

async function Note({ site, note, mayFix }: { site: Site; note: CrawlNote; mayFix: boolean }): Promise<ReactNode> {
  const fix = await fixFor(site, note);
  const list = LISTS[note.kind];
  return (
    <Notice tone={fix?.done ? "success" : "warning"} problem={note}>
      {(fix || list) && (
        <p>
          {fix?.done ? <Badge tone="success">Done</Badge> : mayFix && fix?.button}{" "}
          {list && <Link href={sitePath(site.id, `/urls?${list}`)}>See the URLs</Link>}
        </p>
      )}
    </Notice>
  );
}

/** What the last crawl met, each with its remedy. */
export function CrawlNotes({ site, notes, mayFix }: { site: Site; notes: CrawlNote[]; mayFix: boolean }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Panel title="What the crawl noticed">
      {notes.map((note) => (
        <Note key={`${note.kind} ${note.message} ${note.pattern}`} site={site} note={note} mayFix={mayFix} />
      ))}
    </Panel>
  );
}
