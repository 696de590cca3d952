"use client";

import { usePathname } from "next/navigation";
import { createContext, type ReactNode, use } from "react";
import { currentHref } from "./current-href";
import type { MenuLink } from "./menu-items";
import { Tabs } from "./panel";

interface Section {
  label: string;
  links: MenuLink[];
}

const SectionContext = createContext<Section | undefined>(undefined);

/** For a layout whose screens share tabs. They stand under each screen's own heading, so Screen draws them. */
export function TabbedSection({ children, ...section }: Section & { children: ReactNode }): ReactNode {
  return <SectionContext value={section}>{children}</SectionContext>;
}

export function SectionTabs(): ReactNode {
  const section = use(SectionContext);
  const path = usePathname();
  if (!section) return null;
  const here = currentHref(section.links, path);
  return <Tabs label={section.label} items={section.links.map((link) => ({ ...link, current: link.href === here }))} />;
}
