/**
 * Gathers the keys of rows that are to get the same values, as JSON for `json_each`, so that one statement writes them
 * all. A statement that fires a trigger first copies each page of the database that it touches.
 */
export function alike<Values>(rows: Iterable<[key: string | number, values: Values]>): [keys: string, Values][] {
  const groups = new Map<string, { keys: (string | number)[]; values: Values }>();
  for (const [key, values] of rows) {
    const name = JSON.stringify(values);
    const group = groups.get(name);
    if (group) group.keys.push(key);
    else groups.set(name, { keys: [key], values });
  }
  return Array.from(groups.values(), ({ keys, values }) => [JSON.stringify(keys), values]);
}
