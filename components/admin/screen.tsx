import type { ReactNode } from "react";
import { SetupLink } from "@/components/setup/setup-link";
import type { Href } from "@/lib/web/href";
import { currentScreen } from "@/lib/web/screen";
import { layoutVersion } from "./admin-layout";
import { FlashRegion } from "./flash";
import { type Hideable, hiddenKeys } from "./hideable";
import { Link } from "./link";
import { menuFor } from "./menu-items";
import { QuestionDialog } from "./question";
import { RestoreNotice } from "./restore-notice";
import styles from "./screen.module.css";
import { ScreenOptions, ScreenTabs } from "./screen-tabs";
import { ServerNotice } from "./server-notice";
import { SiteTabs } from "./site-tabs";
import { RefreshStaleLayout } from "./stale-layout";

interface ScreenProps {
  title: string;
  /** A few sentences on what this screen is for. */
  help: ReactNode;
  /** The button beside the heading. */
  add?: { label: string; href: Href } | false;
  /** Other buttons beside it. */
  actions?: ReactNode;
  /** A list screen's columns, for its Screen Options. */
  columns?: readonly Hideable[];
  widgets?: readonly Hideable[];
  children: ReactNode;
}

/** Everything around a screen's content: its heading, Help, Screen Options and notices. */
export function Screen({ title, help, add, actions, columns, widgets, children }: ScreenProps): ReactNode {
  const { user, site, key, list, preferences } = currentScreen();
  // A list's first column cannot be hidden.
  const hideable = columns?.slice(1) ?? widgets;
  const options = hideable && (
    <ScreenOptions
      screen={key}
      legend={columns ? "Columns" : "Widgets"}
      items={hideable.map((item) => ({ key: item.key, label: item.label }))}
      hidden={hiddenKeys(hideable, preferences)}
      perPage={columns && list.take}
    />
  );
  return (
    <>
      <title>{[title, site?.name !== title && site?.name, "Mapwright"].filter(Boolean).join(" ‹ ")}</title>
      <RefreshStaleLayout version={layoutVersion(user, site)} />
      <ScreenTabs options={options} help={typeof help === "string" ? <p>{help}</p> : help} />
      <div className={styles.heading}>
        <h1>{title}</h1>
        {add && (
          <Link look="button" href={add.href}>
            {add.label}
          </Link>
        )}
        {actions}
        <SetupLink />
      </div>
      <FlashRegion />
      <QuestionDialog />
      <ServerNotice />
      <RestoreNotice />
      <SiteTabs sections={menuFor(user, site?.id).site} />
      {children}
    </>
  );
}
