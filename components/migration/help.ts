export const MIGRATION_HELP = `After a rebuild or a move, each old URL should lead to its new page by one permanent redirect.
Crawl the new site first. The check then asks for every old URL, and suggests a new page for a lost one where it is sure.
Accept, reject or change the suggestions, give the rules to whoever runs the server, and check again.`;
