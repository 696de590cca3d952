// The meta tags in which pages give their dates, most trusted first.

const dublinCore = (...terms: string[]): string[] =>
  terms.flatMap((term) => ["dcterms.", "dcterms:", "dc.", "dc:", "dc.date."].map((prefix) => prefix + term));

export const OPEN_GRAPH_MODIFIED = ["article:modified_time", "og:updated_time", "og:article:modified_time"];
export const OPEN_GRAPH_PUBLISHED = ["article:published_time", "og:article:published_time", "og:published_time"];

export const OTHER_MODIFIED = [
  ...dublinCore("modified"),
  ...["article:modified", "article.updated", "last-modified", "last_modified", "lastmod", "datemodified", "revised"],
];
export const OTHER_PUBLISHED = [
  ...dublinCore("issued", "created", "date"),
  ...["citation_publication_date", "citation_date", "citation_online_date", "bepress_citation_date"],
  ...["parsely-pub-date", "sailthru.date", "cxenseparse:publishtime", "cxenseparse:recs:publishtime"],
  ...["article:published", "article.published", "published_time", "publication_date", "datepublished"],
  ...["publishdate", "publish-date", "publish_date", "pubdate", "og:pubdate", "date"],
];
