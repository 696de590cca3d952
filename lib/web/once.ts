import { LRUCache } from "lru-cache";

const CALLS_KEPT = 50;

/**
 * Next.js sends an action again when the network comes back, even if the first try arrived and only its answer was lost.
 * The function that this returns gives a repeated call the first one's result, in place of doing the work twice.
 */
export function oncePerCall<Result>(): (callId: string, work: () => Promise<Result>) => Promise<Result> {
  const results = new LRUCache<string, Promise<Result>>({ max: CALLS_KEPT });
  return (callId, work) => {
    const result = results.get(callId) ?? work();
    results.set(callId, result);
    return result;
  };
}
