import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { NO_SETUP_KINDS, shortLabel } from "@/lib/submit/engines/kinds";
import type { EngineGroup } from "@/lib/submit/engines/overview";
import { turnOn } from "./engine-actions";

interface NoEnginesProps {
  siteId: number;
  groups: EngineGroup[];
  allowed: boolean;
}

/** Offers to turn on, with one button, the engines that suit the site and need no account. */
export function NoEngines({ siteId, groups, allowed }: NoEnginesProps): ReactNode {
  const kinds = groups
    .filter(({ kind, engines, unavailable }) => NO_SETUP_KINDS.includes(kind) && engines.length === 0 && !unavailable)
    .map(({ kind }) => kind);
  const offered = allowed && kinds.length > 1;
  return (
    <Notice>
      <p>
        <strong>No search engine is turned on for this site.</strong> {offered && "These need no account:"}
      </p>
      {offered && (
        <Toolbar>
          <ActionButton look="primary" action={turnOn} values={{ siteId, kinds }}>
            Turn On {kinds.map(shortLabel).join(" and ")}
          </ActionButton>
        </Toolbar>
      )}
    </Notice>
  );
}
