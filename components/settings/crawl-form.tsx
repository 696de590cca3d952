import type { ReactNode } from "react";
import { CheckboxField, ChoiceField, SelectField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { boundsOf } from "@/lib/base/fields";
import { USER_AGENT } from "@/lib/http/client";
import { speedSettings } from "@/lib/settings/crawl-settings";
import type { SiteSettings } from "@/lib/settings/site-settings";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { crawlingRevision } from "@/lib/web/form-revisions";
import { saveCrawlSettings } from "./crawl-actions";

type Props = { settings: SiteSettings };

const AGENTS = ["Googlebot", "Bingbot", "Yandex", "Baiduspider", "DuckDuckBot"];

function FindingFields({ settings: { crawl } }: Props): ReactNode {
  return (
    <>
      <h3>Finding URLs</h3>
      <TextareaField
        name="crawl.sources"
        label="More sources"
        rows={3}
        defaultValue={crawl.sources}
        description="Sitemaps, feeds or text lists of URLs that the site does not name itself, one a line."
      />
      <TextareaField
        name="crawl.dropParameters"
        label="Parameters to ignore"
        rows={3}
        defaultValue={crawl.dropParameters}
        description="Names such as ref or sort that never change a page, one a line. Tracking and session ones are always ignored."
      />
    </>
  );
}

function ListingFields({ settings: { listing } }: Props): ReactNode {
  return (
    <>
      <h3>What goes in the sitemap</h3>
      <CheckboxField name="listing.reviewNewUrls" label="New URLs" defaultChecked={listing.reviewNewUrls}>
        Hold new URLs until an editor approves them
      </CheckboxField>
      <CheckboxField name="listing.listNofollow" label="Nofollow pages" defaultChecked={listing.listNofollow}>
        Include pages that are marked nofollow
      </CheckboxField>
      <SelectField
        name="listing.robotsAgent"
        label="Read robots.txt as"
        defaultValue={listing.robotsAgent}
        options={[...new Set([...AGENTS, listing.robotsAgent])]}
        description="A URL that robots.txt blocks for this crawler is non-indexable."
      />
      <TextareaField
        name="listing.pageTypes"
        label="Other kinds of page"
        rows={2}
        defaultValue={listing.pageTypes}
        description="Content types such as text/plain, one a line. HTML and PDF are always pages."
      />
    </>
  );
}

function RenderingFields({ settings: { crawl } }: Props): ReactNode {
  return (
    <>
      <h3>JavaScript</h3>
      <ChoiceField
        name="crawl.render"
        label="Rendering"
        defaultValue={crawl.render}
        options={[
          { value: "off", label: "Read pages as the site sends them" },
          { value: "on", label: "Open every page in a browser first" },
          { value: "patterns", label: "Open only the pages named below" },
        ]}
        description="Much slower, and needed only where scripts write the links or the text."
      />
      <TextareaField
        name="crawl.renderPatterns"
        label="Pages to render"
        rows={2}
        defaultValue={crawl.renderPatterns.map(displayPath)}
        description="Patterns such as /app/*, one a line."
      />
      <TextareaField
        name="crawl.renderHosts"
        label="Other hosts to allow"
        rows={2}
        defaultValue={crawl.renderHosts}
        description="Hosts that rendered pages may load scripts and data from, one a line."
      />
    </>
  );
}

function SpeedFields({ settings: { speed, general } }: Props): ReactNode {
  const number = (name: "concurrency" | "requestsPerMinute" | "delay" | "timeout" | "pageBudget") =>
    ({
      name: `speed.${name}`,
      type: "number",
      ...boundsOf(speedSettings.shape[name]),
      defaultValue: speed[name],
    }) as const;
  return (
    <>
      <h3>Speed</h3>
      <TextField
        {...number("concurrency")}
        label="Requests at once"
        description="At most. Mapwright eases off by itself when the site slows down."
      />
      <TextField
        {...number("requestsPerMinute")}
        label="Rate"
        unit="requests a minute"
        description="Empty for no limit."
      />
      <TextField
        {...number("delay")}
        label="Delay"
        unit="milliseconds between requests"
        description="Empty to obey the Crawl-delay in robots.txt, which any number here overrides."
      />
      <TextField {...number("timeout")} label="Time limit" unit="seconds a request" />
      <TextField
        {...number("pageBudget")}
        label="Page budget"
        unit="pages a crawl"
        description="Empty for all. New and changed pages come first, and the rest take turns."
      />
      <TextField name="speed.quietFrom" type="time" label="Quiet from" defaultValue={speed.quietHours?.from} />
      <TextField
        name="speed.quietTo"
        type="time"
        label="Quiet until"
        defaultValue={speed.quietHours?.to}
        description={`Between these times (${general.timeZone}) a crawl waits. Empty for none.`}
      />
      <TextField
        name="speed.userAgent"
        label="User agent"
        placeholder={USER_AGENT}
        defaultValue={speed.userAgent}
        description="How Mapwright names itself to this site, for a firewall that lets only some through."
      />
    </>
  );
}

export function CrawlForm({ site, user }: { site: Site; user: User }): ReactNode {
  const { id, settings } = site;
  return (
    <Form action={saveCrawlSettings} revision={crawlingRevision(site)} values={{ siteId: id }} label="Crawling">
      <FindingFields settings={settings} />
      <ListingFields settings={settings} />
      <RenderingFields settings={settings} />
      {can(user, "speed.edit") && <SpeedFields settings={settings} />}
    </Form>
  );
}
