"use client";

import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/admin/action-button";
import { saveScreenOptions } from "@/components/admin/actions";
import { Icon } from "@/components/admin/icon";
import { Panel } from "@/components/admin/panel";
import { useAction } from "@/components/admin/use-action";
import styles from "./dashboard.module.css";

export interface Widget {
  key: string;
  label: string;
  content: ReactNode;
}

interface Arrangement {
  order: string[];
  collapsed: string[];
}

/** Widgets that each user can fold and put in order, with buttons or by dragging one's handle onto another. */
export function Board({
  screen,
  widgets,
  saved,
}: {
  screen: string;
  widgets: Widget[];
  saved: Arrangement;
}): ReactNode {
  const [{ order, collapsed }, setArrangement] = useState(saved);
  const [announcement, announce] = useState("");
  const { run } = useAction();
  const keys = [...new Set([...order, ...widgets.map(({ key }) => key)])];
  const shown = keys.flatMap((key) => widgets.find((widget) => widget.key === key) ?? []);

  function arrange(change: Partial<Arrangement>): void {
    setArrangement({ order, collapsed, ...change });
    void run(saveScreenOptions, { screen, ...change });
  }

  function move(key: string, place: number): void {
    const target = shown[place];
    if (!target || !keys.includes(key)) return;
    flushSync(() =>
      arrange({ order: keys.filter((other) => other !== key).toSpliced(keys.indexOf(target.key), 0, key) }),
    );
    // The button that was pressed moves with its widget, perhaps out of view.
    if (document.activeElement?.matches("button")) document.activeElement.scrollIntoView({ block: "nearest" });
    announce(`Moved to place ${place + 1} of ${shown.length}.`);
  }

  return (
    <>
      <p className="visually-hidden" aria-live="polite">
        {announcement}
      </p>
      <ul className={styles.board}>
        {shown.map(({ key, label, content }, place) => {
          const open = !collapsed.includes(key);
          const title = (
            // biome-ignore lint/a11y/noStaticElementInteractions: the buttons beside it do the same from the keyboard
            <span
              draggable
              className={styles.handle}
              onDragStart={(event) => event.dataTransfer.setData("text/plain", key)}
            >
              {label}
            </span>
          );
          const controls = (
            <div className={styles.controls}>
              <Button aria-label={`Move ${label} up`} aria-disabled={place === 0} onClick={() => move(key, place - 1)}>
                <Icon name="arrow-up" size={16} />
              </Button>
              <Button
                aria-label={`Move ${label} down`}
                aria-disabled={place === shown.length - 1}
                onClick={() => move(key, place + 1)}
              >
                <Icon name="arrow-down" size={16} />
              </Button>
              <Button
                aria-label={`Show ${label}`}
                aria-expanded={open}
                onClick={() =>
                  arrange({ collapsed: open ? [...collapsed, key] : collapsed.filter((other) => other !== key) })
                }
              >
                <Icon name={open ? "up" : "down"} />
              </Button>
            </div>
          );
          return (
            <li
              key={key}
              onDragOver={(event) => event.preventDefault()}
              onDrop={(event) => {
                event.preventDefault();
                move(event.dataTransfer.getData("text/plain"), place);
              }}
            >
              <Panel title={title} aside={controls}>
                {open && content}
              </Panel>
            </li>
          );
        })}
      </ul>
    </>
  );
}
