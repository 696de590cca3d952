import { formatCount } from "../base/words";
import { percentIndexed } from "../coverage/overview";
import type { Site } from "../sites/site";
import { displayPath } from "../urls/identity";
import { publicRoot } from "../urls/scope";
import { type Agency, readAgency } from "./agency";
import { type Facts, monthFacts } from "./facts";
import type { Month } from "./months";
import {
  changesSection,
  coverageSection,
  type Dates,
  incidentsSection,
  type Section,
  sitemapSection,
} from "./sections";

/** All that a client reads, as plain text. The screen, the read-only link and the mail are written from this alone. */
export interface Report {
  agency: Agency;
  title: string;
  siteName: string;
  siteUrl: string;
  /** The value is absent where it is not known. */
  figures: { label: string; value?: string }[];
  sections: Section[];
  footer: string;
}

function datesIn(timeZone: string): Dates {
  return {
    day: new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone }).format,
    moment: new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone }).format,
  };
}

function figuresOf({ pages, incidents, coverage }: Facts): Report["figures"] {
  return [
    { label: "New pages", value: pages && formatCount(pages.new.count) },
    { label: "Updated pages", value: pages && formatCount(pages.updated.count) },
    { label: "Removed pages", value: pages && formatCount(pages.removed.count) },
    { label: "Incidents", value: incidents && formatCount(incidents.length) },
    { label: "Indexed by Google", value: coverage.last && `${percentIndexed(coverage.last)}%` },
  ];
}

export function clientReport(site: Site, month: Month): Report {
  const facts = monthFacts(site, month);
  const agency = readAgency();
  const { timeZone } = site.settings.general;
  const dates = datesIn(timeZone);
  const footer = [
    site.sample && "This is a sample site, and its figures from search engines are made up.",
    `Covers ${dates.day(month.start)} to ${dates.day(facts.running ? facts.asOf : month.end - 1)}, in the time zone ${timeZone.replaceAll("_", " ")}.`,
    agency.name && `Prepared by ${agency.name.replace(/\.$/, "")}.`,
  ];
  return {
    agency,
    title: `Website report for ${month.label}${facts.running ? " so far" : ""}`,
    siteName: site.name,
    siteUrl: displayPath(publicRoot(site.scope)),
    figures: figuresOf(facts),
    sections: [changesSection, incidentsSection, coverageSection, sitemapSection].map((write) => write(facts, dates)),
    footer: footer.filter(Boolean).join(" "),
  };
}
