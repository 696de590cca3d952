import manifest from "../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** Written into every XML and HTML file, which is how a crawl knows Mapwright's own files on a site. */
export const GENERATOR_MARK = "<!-- generator: Mapwright -->";
