import { notFound } from "next/navigation";
import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { ROBOTS_HELP, RobotsVersionDetail } from "@/components/monitor/robots-version";
import { sitePath } from "@/lib/base/paths";
import { findRobotsVersion } from "@/lib/store/monitor/robots-versions";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  params: z.object({ versionId: z.int() }),
  render({ site, params }) {
    const version = findRobotsVersion(site.id, params.versionId) ?? notFound();
    const back = (
      <Link look="button" href={sitePath(site.id, "/robots")}>
        All Versions
      </Link>
    );
    return (
      <Screen title="robots.txt Version" help={ROBOTS_HELP} actions={back}>
        <RobotsVersionDetail version={version} />
      </Screen>
    );
  },
});
