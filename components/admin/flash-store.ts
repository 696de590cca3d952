import { useSyncExternalStore } from "react";
import type { Tone } from "@/lib/web/action";

/** What the last action had to say. It is kept outside React, so that it outlives a change of page. */
export interface Flash {
  text: string;
  tone: Tone;
  undoId?: number;
  /** The page that it is for. */
  path: string;
}

let current: Flash | undefined;
const listeners = new Set<() => void>();

export function showFlash(next: Flash | undefined | ((shown: Flash | undefined) => Flash | undefined)): void {
  current = typeof next === "function" ? next(current) : next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useFlash(): Flash | undefined {
  return useSyncExternalStore(
    subscribe,
    () => current,
    () => undefined,
  );
}
