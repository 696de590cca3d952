/** A value as a prepared statement takes it: a boolean as 0 or 1, an object as JSON. */
export function toColumn(value: unknown): unknown {
  if (typeof value === "boolean") return Number(value);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}
