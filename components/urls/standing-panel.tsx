import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import { VERDICTS, type Verdict } from "@/lib/listing/reasons";
import type { Standing } from "@/lib/pages/standing";
import { displayPath } from "@/lib/urls/identity";
import { Path } from "./verdict";

/** Evidence that is another address leads to that address's own answer. */
function Evidence({ siteId, verdict, text }: { siteId: number; verdict?: Verdict; text: string }): ReactNode {
  const isAddress = ["duplicate", "not-canonical", "redirect"].includes(verdict ?? "") && /^(?:\/|https?:)/.test(text);
  if (!isAddress && verdict !== "rule") return <code>{displayPath(text)}</code>;
  return (
    <Link href={isAddress ? sitePath(siteId, "/why", { url: text }) : sitePath(siteId, "/rules")}>
      <Path path={text} />
    </Link>
  );
}

interface StandingPanelProps {
  siteId: number;
  standing: Standing;
  /** Buttons. */
  children?: ReactNode;
}

export function StandingPanel({ siteId, standing, children }: StandingPanelProps): ReactNode {
  const { label, tone, sentence, remedy, verdict, evidence, also, awaitsPublishing, page } = standing;
  return (
    <Panel title="Is it in the sitemap?" aside={<Badge tone={tone}>{label}</Badge>}>
      <p>
        <strong>{sentence}</strong>
      </p>
      <Facts
        items={{
          Evidence: evidence ? <Evidence siteId={siteId} verdict={verdict} text={evidence} /> : null,
          "What to do": remedy || null,
          Besides: also && (
            <>
              Including it would not list it. {VERDICTS[also.verdict].sentence}{" "}
              {also.evidence && <Evidence siteId={siteId} verdict={also.verdict} text={also.evidence} />}{" "}
              {VERDICTS[also.verdict].remedy}
            </>
          ),
          Note: page?.note,
        }}
      />
      <Toolbar>
        {children}
        {awaitsPublishing && <Link href={sitePath(siteId, "/files")}>Preview and publish</Link>}
      </Toolbar>
    </Panel>
  );
}
