"use client";

import { type ReactNode, useState } from "react";
import { Button } from "./action-button";
import { saveRowsPerPage, saveScreenOptions } from "./actions";
import { TextField } from "./fields";
import { Form } from "./form";
import type { Hideable } from "./hideable";
import { Icon } from "./icon";
import styles from "./screen.module.css";
import { useAction } from "./use-action";

/** The two tabs at top right, each of which opens a panel. */
export function ScreenTabs({ options, help }: { options: ReactNode; help: ReactNode }): ReactNode {
  const [open, setOpen] = useState<string>();
  const panels = Object.entries({ "Screen Options": options, Help: help }).filter(([, content]) => content);
  return (
    <div className={styles.tabs}>
      <div className={styles.buttons}>
        {panels.map(([name]) => (
          <Button key={name} aria-expanded={open === name} onClick={() => setOpen(open === name ? undefined : name)}>
            {name}
            <Icon name={open === name ? "up" : "down"} size={14} />
          </Button>
        ))}
      </div>
      {panels.map(
        ([name, content]) =>
          open === name && (
            <section key={name} aria-label={name} className={styles.panel}>
              {content}
            </section>
          ),
      )}
    </div>
  );
}

interface ScreenOptionsProps {
  screen: string;
  legend: string;
  items: Hideable[];
  hidden: string[];
  perPage?: number;
}

export function ScreenOptions({ screen, legend, items, hidden: saved, perPage }: ScreenOptionsProps): ReactNode {
  const [hidden, setHidden] = useState(saved);
  const { run } = useAction();

  function show(key: string, shown: boolean): void {
    const next = shown ? hidden.filter((other) => other !== key) : [...hidden, key];
    setHidden(next);
    void run(saveScreenOptions, { screen, hidden: next });
  }

  return (
    <>
      <fieldset className={styles.choices}>
        <legend>{legend}</legend>
        {items.map(({ key, label }) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={!hidden.includes(key)}
              onChange={(event) => show(key, event.target.checked)}
            />
            {label}
          </label>
        ))}
      </fieldset>
      {perPage && (
        <Form action={saveRowsPerPage} values={{ screen }} submit="Apply" stacked>
          <TextField name="perPage" label="Rows per page" type="number" min={1} max={500} defaultValue={perPage} />
        </Form>
      )}
    </>
  );
}
