"use client";

import { createContext, type ReactNode, use } from "react";

const Zone = createContext("UTC");
const formats = new Map<string, Intl.DateTimeFormat>();

export function TimeZone({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return <Zone value={name}>{children}</Zone>;
}

function format(at: number, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify(options);
  const found = formats.get(key) ?? new Intl.DateTimeFormat("en-GB", options);
  formats.set(key, found);
  return found.format(at);
}

interface TimeProps {
  at: number | null | undefined;
  dateOnly?: boolean;
  /** Shown when there is no time. */
  fallback?: string;
}

/** A time in the user's zone. */
export function Time({ at, dateOnly, fallback = "—" }: TimeProps): ReactNode {
  const timeZone = use(Zone);
  if (at === null || at === undefined) return fallback;
  return (
    // The server's and the browser's Intl may spell a month differently.
    <time
      dateTime={new Date(at).toISOString()}
      title={format(at, { timeZone, dateStyle: "full", timeStyle: "long" })}
      suppressHydrationWarning
    >
      {format(at, { timeZone, dateStyle: "medium", timeStyle: dateOnly ? undefined : "short" })}
    </time>
  );
}
