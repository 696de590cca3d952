"use client";

import { Combobox } from "@base-ui/react/combobox";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type SiteSubpath, sitePath } from "@/lib/base/paths";
import { matchesSearch } from "@/lib/base/site-search";
import { formatCount } from "@/lib/base/words";
import type { SiteChoice } from "@/lib/status/site-list";
import { sitesToSwitchTo } from "./actions";
import { Icon } from "./icon";
import styles from "./site-switcher.module.css";
import { useAction, useLoadingProps } from "./use-action";

const SHOWN = 50;

interface SiteSwitcherProps {
  site?: { id: number; name: string };
  /** The screen that opens on the other site. */
  section: SiteSubpath;
  className?: string;
}

function statusOf(sites: SiteChoice[] | undefined, matching: number): string {
  if (!sites) return "Loading…";
  if (matching === 0) return sites.length === 0 ? "You have no sites yet." : "No site matches.";
  return matching > SHOWN ? `${formatCount(matching - SHOWN)} more. Type to narrow the list.` : "";
}

export function SiteSwitcher({ site, section, className }: SiteSwitcherProps): ReactNode {
  const router = useRouter();
  const { run } = useAction();
  const [open, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const [sites, setSites] = useState<SiteChoice[]>();
  const matching = (sites ?? []).filter(({ name, host, tags }) => matchesSearch([name, host, ...tags], search));

  async function show(wanted: boolean): Promise<void> {
    setOpen(wanted);
    if (!wanted) return;
    setSearch("");
    const result = await run(sitesToSwitchTo);
    if (result.ok) setSites(result.data);
    else setOpen(false);
  }

  const openOnShortcut = useEffectEvent((event: KeyboardEvent): void => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void show(!open);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => openOnShortcut(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <Combobox.Root<SiteChoice>
      items={sites ?? []}
      filteredItems={matching.slice(0, SHOWN)}
      itemToStringLabel={({ name }) => name}
      value={null}
      onValueChange={(chosen) => chosen && router.push(sitePath(chosen.id, section))}
      open={open}
      onOpenChange={show}
      inputValue={search}
      onInputValueChange={setSearch}
      autoHighlight
    >
      <Combobox.Trigger
        className={className}
        aria-label={site ? `${site.name}: switch site` : "Go to a site"}
        aria-keyshortcuts="Control+K Meta+K"
        title="Ctrl+K"
        {...useLoadingProps()}
      >
        <Icon name={site ? "home" : "search"} size={18} />
        <span>{site?.name ?? "Go to a site"}</span>
        <Icon name="down" size={16} />
      </Combobox.Trigger>
      <Combobox.Portal>
        <Combobox.Positioner align="start" className={styles.positioner}>
          <Combobox.Popup className={styles.popup} aria-label="Sites">
            <Combobox.Input aria-label="Find a site" placeholder="Name, URL or tag" />
            <Combobox.List className={styles.list} aria-label="Sites">
              {(choice: SiteChoice) => (
                <Combobox.Item key={choice.id} value={choice} data-current={choice.id === site?.id || undefined}>
                  {choice.name}{" "}
                  <small>
                    {[choice.host !== choice.name && choice.host, ...choice.tags].filter(Boolean).join(" · ")}
                  </small>
                </Combobox.Item>
              )}
            </Combobox.List>
            <Combobox.Status className={styles.status}>{statusOf(sites, matching.length)}</Combobox.Status>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}
