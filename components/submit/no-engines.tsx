import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { EmptyState, Toolbar } from "@/components/admin/panel";
import { describeProblem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import type { Site } from "@/lib/sites/site";
import { NO_SETUP_KINDS, shortLabel } from "@/lib/submit/engines/kinds";
import { engineOverview } from "@/lib/submit/engines/overview";
import { turnOn } from "./engine-actions";

/** Offers to turn on, with one button, the engines that suit the site and need no account. */
export async function NoEngines({ site, allowed }: { site: Site; allowed: boolean }): Promise<ReactNode> {
  const offers = (await engineOverview(site)).filter(({ kind }) => NO_SETUP_KINDS.includes(kind));
  const kinds = offers
    .filter(({ engines, unavailable }) => engines.length === 0 && !unavailable)
    .map(({ kind }) => kind);
  const barred = offers[0]?.unavailable;
  const offered = allowed && kinds.length > 0;
  return (
    <EmptyState title="No engine is turned on for this site">
      <p>
        {barred
          ? describeProblem(barred)
          : "IndexNow and WebSub need no account. Google, Bing and Yandex take a few minutes to set up."}
      </p>
      <Toolbar>
        {offered && (
          <ActionButton look="primary" action={turnOn} values={{ siteId: site.id, kinds }}>
            Turn On {kinds.map(shortLabel).join(" and ")}
          </ActionButton>
        )}
        <Link look={offered ? "button" : "primary"} href={sitePath(site.id, "/engines")}>
          Choose engines
        </Link>
      </Toolbar>
    </EmptyState>
  );
}
