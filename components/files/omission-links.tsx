import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import type { OmissionKind } from "@/lib/sitemaps/omissions";
import { omissionCounts } from "@/lib/store/publish/omissions";

const WORDS: Record<OmissionKind, [one: string, many: string]> = {
  images: ["image is not in the sitemap", "images are not in the sitemap"],
  videos: ["video is not in the sitemap", "videos are not in the sitemap"],
  hreflang: ["language alternate has a fault", "language alternates have faults"],
};

export function omissionsByKind(siteId: number): Record<OmissionKind, number> {
  const totals = { images: 0, videos: 0, hreflang: 0 };
  for (const { kind, count } of omissionCounts(siteId)) totals[kind] += count;
  return totals;
}

export function OmissionLinks({ siteId, only }: { siteId: number; only?: OmissionKind }): ReactNode {
  const totals = Object.entries(omissionsByKind(siteId)) as [OmissionKind, number][];
  return totals
    .filter(([kind, count]) => count > 0 && (only ?? kind) === kind)
    .map(([kind, count]) => (
      <p key={kind}>
        <Link href={sitePath(siteId, "/sitemaps/omitted", { status: kind })}>{plural(count, ...WORDS[kind])}</Link>
      </p>
    ));
}
