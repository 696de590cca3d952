export function formatCount(count: number): string {
  // Not Intl, whose first use costs a short command a tenth of its time.
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `plural(1200, "URL")` is "1,200 URLs". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return plural(bytes, "byte");
  if (bytes >= 1024 ** 3) return `${(bytes / 1024 ** 3).toFixed(1)} GiB`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** Cuts to at most `length` UTF-16 units, the ellipsis included, and never inside a surrogate pair. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text
    .slice(0, length - 1)
    .replace(/[\ud800-\udbff]$/, "")
    .trimEnd()}…`;
}

/** A command in backquotes, for a message. It can be pasted into a shell whatever its paths hold. */
export function commandToRun(...args: string[]): string {
  const words = args.map((arg) => (/^[\w./:@+-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`));
  return `\`mapwright ${words.join(" ")}\``;
}
