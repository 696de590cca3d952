import { timingSafeEqual } from "node:crypto";

/** Compares in constant time. Nothing matches an empty secret. */
export function isSameSecret(given: string, expected: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(expected)];
  return one.length > 0 && one.length === other.length && timingSafeEqual(one, other);
}
