"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useEffect } from "react";

const VersionContext = createContext("");

export function LayoutVersion({ version, children }: { version: string; children: ReactNode }): ReactNode {
  return <VersionContext value={version}>{children}</VersionContext>;
}

/**
 * Next.js keeps a layout while the user moves between its pages. When a page finds that what the layout shows has
 * changed since (a role, a site's name), this loads the layout again.
 */
export function RefreshStaleLayout({ version }: { version: string }): null {
  const router = useRouter();
  const stale = use(VersionContext) !== version;
  useEffect(() => {
    if (stale) router.refresh();
  }, [router, stale]);
  return null;
}
