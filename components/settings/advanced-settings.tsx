import type { ReactNode } from "react";
import { Fold } from "@/components/admin/fold";
import { Badge } from "@/components/admin/panel";
import { DateSettingsForm } from "@/components/dates/settings-form";
import type { User } from "@/lib/auth/access";
import { can, type Permission } from "@/lib/auth/permissions";
import type { SettingsSection } from "@/lib/base/paths";
import { publicName } from "@/lib/publish/files/layout";
import type { Site } from "@/lib/sites/site";
import { needsAttention } from "@/lib/status/attention";
import { AccessForm } from "./access-form";
import { CrawlForm } from "./crawl-form";
import { ExtraFeeds, Sections } from "./file-lists";
import { FilesForm } from "./files-form";
import { StagingForm } from "./general-form";
import { MonitoringForm } from "./monitoring-form";
import { SafetyCheckForm } from "./safety-check-form";
import { Webhooks } from "./webhooks";

interface Props {
  site: Site;
  user: User;
}

interface Section {
  title: string;
  hint: string;
  /** What it needs besides the permission to change settings. */
  permission?: Permission;
  content(props: Props): ReactNode;
}

const SECTIONS: Record<SettingsSection, Section> = {
  crawling: {
    title: "Crawling",
    hint: "Where URLs are found, which go in the sitemap, JavaScript and speed",
    content: (props) => <CrawlForm {...props} />,
  },
  dates: {
    title: "lastmod dates",
    hint: "Which parts of a page count as a change",
    content: ({ site }) => <DateSettingsForm siteId={site.id} settings={site.settings.dates} />,
  },
  sitemaps: {
    title: "Sitemaps and feeds",
    hint: "Which kinds are published, and their file names",
    content: ({ site }) => <FilesForm siteId={site.id} siteName={publicName(site)} files={site.settings.files} />,
  },
  sections: {
    title: "Sitemap sections",
    hint: "A sitemap for one part of the site, with its own figures in Search Console",
    content: ({ site }) => <Sections siteId={site.id} files={site.settings.files} />,
  },
  feeds: {
    title: "Extra feeds",
    hint: "Feeds for one part of the site, or one language",
    content: ({ site }) => <ExtraFeeds siteId={site.id} files={site.settings.files} />,
  },
  "safety-check": {
    title: "Safety check",
    hint: "How large a change waits for an editor",
    content: ({ site }) => <SafetyCheckForm siteId={site.id} limits={site.settings.guard} />,
  },
  monitoring: {
    title: "Monitoring",
    hint: "Key pages, and when an incident opens",
    content: ({ site }) => <MonitoringForm site={site} />,
  },
  webhooks: {
    title: "Webhooks",
    hint: "Alerts in Slack, Discord or Teams, a heartbeat, and a hook for your CMS",
    content: (props) => <Webhooks {...props} />,
  },
  access: {
    title: "Access",
    hint: "For a site behind a password or a firewall",
    permission: "credentials.edit",
    content: ({ site }) => <AccessForm site={site} />,
  },
  staging: {
    title: "Staging copy",
    hint: "Crawl at one URL, and publish for another",
    permission: "delivery.edit",
    content: ({ site }) => <StagingForm site={site} />,
  },
};

export function AdvancedSettings({ site, user }: Props): ReactNode {
  const failing = needsAttention(site).some(({ subject }) => subject === "webhook" || subject === "heartbeat");
  return Object.entries(SECTIONS)
    .filter(([, { permission }]) => !permission || can(user, permission))
    .map(([name, { title, hint, content }]) => (
      <Fold
        key={name}
        name={name}
        title={title}
        hint={name === "webhooks" && failing ? <Badge tone="error">Failing</Badge> : hint}
      >
        {content({ site, user })}
      </Fold>
    ));
}
