import type { ReactNode } from "react";
import { CheckboxField, ChoiceField, SelectField, TextareaField, TextField } from "@/components/admin/fields";
import { boundsOf } from "@/lib/base/fields";
import { USER_AGENT } from "@/lib/http/client";
import { speedSettings } from "@/lib/settings/crawl-settings";
import type { SiteSettings } from "@/lib/settings/site-settings";
import { displayPath } from "@/lib/urls/identity";

type Props = { settings: SiteSettings };

const AGENTS = ["Googlebot", "Bingbot", "Yandex", "Baiduspider", "DuckDuckBot"];

export function FindingFields({ settings: { crawl } }: Props): ReactNode {
  return (
    <>
      <h2>Finding URLs</h2>
      <TextareaField
        name="crawl.sources"
        label="More sources"
        rows={3}
        defaultValue={crawl.sources}
        description="Sitemaps, feeds or text lists of URLs to read at each crawl, one a line. Those that the site names are read anyway."
      />
      <TextareaField
        name="crawl.dropParameters"
        label="Parameters to ignore"
        rows={3}
        defaultValue={crawl.dropParameters}
        description="Names such as ref or sort that never change a page, one a line. The usual tracking and session ones are always ignored."
      />
    </>
  );
}

export function ListingFields({ settings: { listing } }: Props): ReactNode {
  return (
    <>
      <h2>What is listed</h2>
      <CheckboxField name="listing.reviewNewUrls" label="New URLs" defaultChecked={listing.reviewNewUrls}>
        Hold new URLs until an editor approves them
      </CheckboxField>
      <CheckboxField name="listing.listNofollow" label="Nofollow pages" defaultChecked={listing.listNofollow}>
        List pages that are marked nofollow
      </CheckboxField>
      <SelectField
        name="listing.robotsAgent"
        label="Read robots.txt as"
        defaultValue={listing.robotsAgent}
        options={[...new Set([...AGENTS, listing.robotsAgent])]}
        description="What robots.txt forbids to this search engine is left out."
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

export function RenderingFields({ settings: { crawl } }: Props): ReactNode {
  return (
    <>
      <h2>JavaScript</h2>
      <ChoiceField
        name="crawl.render"
        label="Rendering"
        defaultValue={crawl.render}
        options={[
          { value: "off", label: "Read pages as the site sends them" },
          { value: "on", label: "Open every page in a browser first" },
          { value: "patterns", label: "Open only the pages named below" },
        ]}
        description="A browser is much slower. It is needed only where scripts write the links or the text."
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

export function SpeedFields({ settings: { speed, general } }: Props): ReactNode {
  const number = (name: "concurrency" | "requestsPerMinute" | "delay" | "timeout" | "pageBudget") =>
    ({
      name: `speed.${name}`,
      type: "number",
      ...boundsOf(speedSettings.shape[name]),
      defaultValue: speed[name],
    }) as const;
  return (
    <>
      <h2>Speed</h2>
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
