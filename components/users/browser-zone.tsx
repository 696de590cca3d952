"use client";

import { type ReactNode, useEffect, useState } from "react";

/** Sends the browser's time zone with a form, as a new account's first. */
export function BrowserZone(): ReactNode {
  const [zone, setZone] = useState("UTC");
  useEffect(() => setZone(Intl.DateTimeFormat().resolvedOptions().timeZone), []);
  return <input type="hidden" name="timeZone" value={zone} />;
}
