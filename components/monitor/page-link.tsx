import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { sitePath } from "@/lib/base/paths";
import { displayPath } from "@/lib/urls/identity";

export function PageLink({ siteId, pageId, path }: { siteId: number; pageId: number; path: string }): ReactNode {
  return <Link href={sitePath(siteId, `/urls/${pageId}`)}>{displayPath(path)}</Link>;
}
