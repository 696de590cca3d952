import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { isNotFetched, NOT_FETCHED } from "@/lib/listing/cleanup";
import { VERDICTS, type Verdict } from "@/lib/listing/reasons";
import { groupName } from "@/lib/pages/cleanup/groups";
import type { UrlExplanation } from "@/lib/pages/explain/explain";
import { sitemapHolding } from "@/lib/publish/versions/page-file";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { currentScreen } from "@/lib/web/screen";
import { Path } from "./verdict";

const NAME_AN_ADDRESS = ["duplicate", "variant", "not-canonical", "redirect"];

/** Evidence that is another address leads to that address's own answer. */
function Evidence({ siteId, verdict, text }: { siteId: number; verdict?: Verdict; text: string }): ReactNode {
  if (isNotFetched(text)) {
    return (
      <>
        See <Evidence siteId={siteId} verdict="variant" text={text.slice(NOT_FETCHED.length)} />
      </>
    );
  }
  const isAddress = NAME_AN_ADDRESS.includes(verdict ?? "") && /^(?:\/|https?:)/.test(text);
  if (!isAddress && verdict !== "rule") return <code>{displayPath(text)}</code>;
  return (
    <Link href={isAddress ? sitePath(siteId, "/check", { url: text }) : sitePath(siteId, "/rules")}>
      <Path path={text} />
    </Link>
  );
}

function SitemapFile({ site, pageId }: { site: Site; pageId: number }): ReactNode {
  const file = sitemapHolding(site, pageId);
  if (!file) return "None";
  return (
    <>
      <Link href={sitePath(site.id, `/sitemaps/${file.name}`)}>{file.name}</Link>, last changed{" "}
      <Time at={file.changedAt} />
    </>
  );
}

interface ExplanationPanelProps {
  site: Site;
  explanation: UrlExplanation;
  /** Buttons. */
  children?: ReactNode;
}

export function ExplanationPanel({ site, explanation, children }: ExplanationPanelProps): ReactNode {
  const siteId = site.id;
  const { label, tone, sentence, remedy, verdict, evidence, otherReason, awaitsPublishing, page, cleanupGroup } =
    explanation;
  return (
    <Panel title="Is it in the sitemap?" aside={<Badge tone={tone}>{label}</Badge>}>
      <p>
        <strong>{sentence}</strong>
      </p>
      <Facts
        items={{
          Evidence: evidence ? <Evidence siteId={siteId} verdict={verdict} text={evidence} /> : null,
          "Clean-up group": cleanupGroup && (
            <Link href={sitePath(siteId, "/cleanup/group", { group: cleanupGroup })}>{groupName(cleanupGroup)}</Link>
          ),
          "What to do": remedy || null,
          Besides: otherReason && (
            <>
              Including it would not put it in the sitemap. {VERDICTS[otherReason.verdict].sentence}{" "}
              {otherReason.evidence && (
                <Evidence siteId={siteId} verdict={otherReason.verdict} text={otherReason.evidence} />
              )}{" "}
              {VERDICTS[otherReason.verdict].remedy}
            </>
          ),
          Sitemap: page && site.liveVersion !== null && <SitemapFile site={site} pageId={page.id} />,
          Note: page?.note,
        }}
      />
      <Toolbar>
        {children}
        {awaitsPublishing && can(currentScreen().user, "site.publish") && (
          <Link href={sitePath(siteId, "/sitemaps")}>Preview and publish</Link>
        )}
      </Toolbar>
    </Panel>
  );
}
