import fs from "node:fs";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "../..");

function sourceFiles(folder: string) {
  const files = fs.readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return files
    .map((file) => `${folder}/${file.replaceAll(path.sep, "/")}`)
    .filter((file) => /\.[jt]sx?$/.test(file) && !/\.test\.|^lib\/generated\//.test(file))
    .sort();
}

export const readSource = (file: string) => fs.readFileSync(path.join(ROOT, file), "utf8");

/** These show nothing of any user or site. */
const UNGUARDED_LAYOUTS = ["app/layout.tsx", "app/(signed-out)/layout.tsx"];

/** Every file through which a request can enter, found afresh so that new ones are covered. */
export const entryFiles = {
  page: sourceFiles("app").filter((file) => /\/page\.[jt]sx?$/.test(file)),
  layout: sourceFiles("app").filter((file) => /\/layout\.[jt]sx?$/.test(file) && !UNGUARDED_LAYOUTS.includes(file)),
  route: sourceFiles("app").filter((file) => /\/route\.[jt]s$/.test(file)),
  action: ["app", "components", "lib"]
    .flatMap(sourceFiles)
    .filter((file) => /["']use server["']/.test(readSource(file))),
};

/** "app/sites/[siteId]/page.tsx" is "/sites/[siteId]". */
export function routeOf(file: string) {
  return path.posix.dirname(file).replace(/^app|\/\(.+?\)/g, "") || "/";
}
