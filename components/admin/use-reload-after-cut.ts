import { useEffect, useState } from "react";
import { SECOND } from "@/lib/base/clock";

const BETWEEN_RELOADS = 30 * SECOND;
const RELOADED_AT = "reloaded-at";

/**
 * For a screen that a network cut may have left half loaded: loads it again once Mapwright answers, and is true until
 * then. If the screen fails again straight after, the cause is another, and it is left alone.
 */
export function useReloadAfterCut(suspected: boolean): boolean {
  const [waiting, setWaiting] = useState(false);
  useEffect(() => {
    if (!suspected || Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < BETWEEN_RELOADS) return;
    setWaiting(true);
    const timer = setInterval(async () => {
      const answer = await fetch("/icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => undefined);
      if (!answer?.ok) return;
      clearInterval(timer);
      sessionStorage.setItem(RELOADED_AT, String(Date.now()));
      location.reload();
    }, SECOND);
    return () => clearInterval(timer);
  }, [suspected]);
  return waiting;
}
