import type { ReactNode } from "react";
import type { User } from "@/lib/auth/access";
import { readPreferences } from "@/lib/auth/preferences";
import type { Site } from "@/lib/sites/site";
import { Frame } from "./frame";
import { menuFor } from "./menu-items";
import { LayoutVersion } from "./stale-layout";
import { TimeZone } from "./time";

/** Changes whenever AdminLayout would show something else. */
export function layoutVersion(user: User, site: Site | undefined): string {
  return JSON.stringify([user.name, user.role, user.timeZone, site?.name]);
}

interface AdminLayoutProps {
  user: User;
  /** Adds this site's part of the menu. */
  site?: Site;
  children: ReactNode;
}

/** What surrounds every screen of a signed-in user. */
export async function AdminLayout({ user, site, children }: AdminLayoutProps): Promise<ReactNode> {
  const { menuFolded = false } = await readPreferences(user.id, "menu");
  return (
    <LayoutVersion version={layoutVersion(user, site)}>
      <TimeZone name={user.timeZone}>
        <Frame
          menu={menuFor(user, site?.id)}
          userName={user.name}
          site={site && { id: site.id, name: site.name }}
          startFolded={menuFolded}
        >
          {children}
        </Frame>
      </TimeZone>
    </LayoutVersion>
  );
}
