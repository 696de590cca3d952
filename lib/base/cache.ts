import { LRUCache } from "lru-cache";

/**
 * Keeps the `most` entries used last, and takes memory only as it fills. The library's own `max` takes it all at once,
 * which is too much for a cache that each of hundreds of crawls has.
 */
export function growingCache<Key extends {}, Value extends {}>(most: number): LRUCache<Key, Value> {
  return new LRUCache<Key, Value>({ maxSize: most, sizeCalculation: () => 1 });
}
