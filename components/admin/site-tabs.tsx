"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { currentHref } from "./current-href";
import type { MenuSection } from "./menu-items";
import { Tabs } from "./panel";

/** The screens that share the current entry of a site's menu. */
export function SiteTabs({ sections }: { sections: MenuSection[] }): ReactNode {
  const here = currentHref(
    sections.flatMap(({ links }) => links),
    usePathname(),
  );
  const section = sections.find(({ links }) => links.some(({ href }) => href === here));
  if (!section || section.links.length === 1) return null;
  return <Tabs label={section.label} items={section.links.map((link) => ({ ...link, current: link.href === here }))} />;
}
