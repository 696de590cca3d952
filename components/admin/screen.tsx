import type { ReactNode } from "react";
import { readPreferences } from "@/lib/auth/preferences";
import { workerIsAlive } from "@/lib/jobs/status";
import { currentScreen } from "@/lib/web/screen";
import { FlashRegion } from "./flash";
import { Frame } from "./frame";
import { type Hideable, hiddenKeys } from "./hideable";
import { Link } from "./link";
import { menuFor } from "./menu-items";
import { Notice } from "./notice";
import { Tabs } from "./panel";
import styles from "./screen.module.css";
import { ScreenOptions, ScreenTabs } from "./screen-tabs";
import { TimeZone } from "./time";

interface ScreenProps {
  title: string;
  /** A few sentences on what this screen is for. */
  help: ReactNode;
  /** The button beside the heading. */
  add?: { label: string; href: string } | false;
  /** Other buttons beside it. */
  actions?: ReactNode;
  /** A list screen's columns, for its Screen Options. */
  columns?: readonly Hideable[];
  widgets?: readonly Hideable[];
  children: ReactNode;
}

const NO_WORKER = {
  message: "No worker is running, so nothing is being crawled, published or submitted.",
  remedy: "Work that you ask for will wait. If this lasts more than a minute, restart Mapwright and look in its log.",
};

/** Everything around a screen's content: the frame, heading, Help, Screen Options and notices. */
export async function Screen({
  title,
  help,
  add,
  actions,
  columns,
  widgets,
  children,
}: ScreenProps): Promise<ReactNode> {
  const { user, site, path, key, list, preferences } = await currentScreen();
  const menu = menuFor(user, site?.id, path);
  const tabbed = menu.site.find((section) => section.current && section.tabs);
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
    <TimeZone name={user.timeZone}>
      <title>{[title, site?.name !== title && site?.name, "Mapwright"].filter(Boolean).join(" ‹ ")}</title>
      <Frame
        menu={menu}
        userName={user.name}
        site={site && { id: site.id, name: site.name }}
        startFolded={readPreferences(user.id, "menu").menuFolded ?? false}
      >
        <ScreenTabs options={options} help={typeof help === "string" ? <p>{help}</p> : help} />
        <div className={styles.heading}>
          <h1>{title}</h1>
          {add && (
            <Link look="button" href={add.href}>
              {add.label}
            </Link>
          )}
          {actions}
        </div>
        <FlashRegion />
        {!workerIsAlive() && <Notice problem={NO_WORKER} />}
        {tabbed && <Tabs label={tabbed.label} items={tabbed.links} />}
        {children}
      </Frame>
    </TimeZone>
  );
}
