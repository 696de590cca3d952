"use client";

import { usePathname } from "next/navigation";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { type SiteSubpath, sitePath } from "@/lib/base/paths";
import type { Href } from "@/lib/web/href";
import { ActionButton, Button } from "./action-button";
import { saveScreenOptions, signOut } from "./actions";
import { currentHref } from "./current-href";
import styles from "./frame.module.css";
import { Icon } from "./icon";
import { Link } from "./link";
import type { Menu, MenuSection } from "./menu-items";
import { SiteSwitcher } from "./site-switcher";
import { useAction } from "./use-action";
import { useKeptFocus } from "./use-kept-focus";

interface SectionsProps {
  sections: MenuSection[];
  here: Href | undefined;
  /** Without submenus. */
  flat?: boolean;
}

function Sections({ sections, here, flat }: SectionsProps): ReactNode {
  return (
    <ul>
      {sections.map(({ label, icon, href, links }) => {
        const current = links.some((link) => link.href === here);
        const hasSubmenu = !flat && links.length > 1;
        return (
          <li key={href} className={styles.section} data-current={current || undefined}>
            <Link href={href} title={label} aria-current={current && !hasSubmenu ? "page" : undefined}>
              <Icon name={icon} />
              <span className={styles.label}>{label}</span>
            </Link>
            {hasSubmenu && (
              <ul className={styles.submenu}>
                {links.map((link) => (
                  <li key={link.href}>
                    <Link href={link.href} aria-current={link.href === here ? "page" : undefined}>
                      {link.label}
                    </Link>
                  </li>
                ))}
              </ul>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** The current menu link within its site. Every site has it, unlike the screen of one URL or one version. */
function sectionOf(here: Href | undefined, siteId: number | undefined): SiteSubpath {
  const root = siteId === undefined ? undefined : sitePath(siteId);
  return root && here?.startsWith(`${root}/`) ? (here.slice(root.length) as SiteSubpath) : "";
}

interface FrameProps {
  menu: Menu;
  userName: string;
  site?: { id: number; name: string };
  startFolded: boolean;
  children: ReactNode;
}

/** The top bar and the left menu. */
export function Frame({ menu, userName, site, startFolded, children }: FrameProps): ReactNode {
  const [folded, setFolded] = useState(startFolded);
  const { run } = useAction();
  const path = usePathname();
  const here = currentHref(
    Object.values(menu).flatMap((sections) => sections.flatMap(({ links }) => links)),
    path,
  );
  // The frame outlives a screen, but on a phone the menu must not stay open over the next one.
  const [openOn, setOpenOn] = useState<string>();
  const open = openOn === path;
  if (openOn !== undefined && !open) setOpenOn(undefined);

  // Otherwise the focus stays in the menu, past the skip link, and a keyboard has the whole menu to get through.
  const content = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    if (!content.current?.contains(document.activeElement)) content.current?.focus({ preventScroll: true });
  }, [path]);

  useKeptFocus(content);

  /** At once, since the link may lead to the screen that is open, or to one that is slow to load. */
  function closeOnLink({ target }: MouseEvent): void {
    if (!open || !(target instanceof Element && target.closest("a"))) return;
    setOpenOn(undefined);
    content.current?.focus({ preventScroll: true });
  }

  function fold(): void {
    setFolded(!folded);
    void run(saveScreenOptions, { screen: "menu", menuFolded: !folded });
  }

  return (
    <div
      className={styles.frame}
      data-folded={folded || undefined}
      data-open={open || undefined}
      onClickCapture={closeOnLink}
    >
      <header className={styles.bar}>
        <a href="#content" className={styles.skip}>
          Skip to main content
        </a>
        <Button
          className={styles.opener}
          aria-label="Menu"
          aria-expanded={open}
          onClick={() => setOpenOn(open ? undefined : path)}
        >
          <Icon name="menu" size={24} />
        </Button>
        <Link href="/">
          <Icon name="logo" />
          <span className={styles.wide}>Mapwright</span>
        </Link>
        <SiteSwitcher site={site} section={sectionOf(here, site?.id)} className={styles.site} />
        <Link href="/profile" className={styles.account}>
          <span className={styles.wide}>{userName}</span>
          <Icon name="user" size={18} />
        </Link>
        <ActionButton action={signOut}>Sign Out</ActionButton>
      </header>
      <nav className={styles.menu} aria-label="Main menu">
        <Sections sections={menu.top} here={here} />
        {site && (
          <div className={styles.siteSections}>
            <p className={styles.label} title={site.name}>
              {site.name}
            </p>
            <Sections sections={menu.site} here={here} flat />
          </div>
        )}
        <Sections sections={menu.bottom} here={here} />
        <Button className={styles.folder} onClick={fold}>
          <Icon name={folded ? "right" : "left"} />
          <span className={styles.label}>{folded ? "Expand Menu" : "Collapse Menu"}</span>
        </Button>
      </nav>
      <main ref={content} id="content" tabIndex={-1} className={styles.content}>
        {children}
      </main>
    </div>
  );
}
