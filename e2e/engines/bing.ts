import { jsonOf, meter, standIn } from "./stand-in";

const NEVER = "/Date(-62135568000000-0800)/";

export function bingError(ErrorCode, name) {
  return { status: 400, body: { ErrorCode, Message: `ERROR!!! ${name}` } };
}

/** Bing Webmaster's JSON API. `sites` maps each site's address to whether it is verified. */
export function bingStandIn({ apiKey, sites }) {
  const state = { apiKey, sites, dailyQuota: 100, monthlyQuota: 3000 };
  const feeds = new Map();
  const submitted = [];
  const batches = [];
  const today = meter("day");
  const thisMonth = meter("month");
  const ok = (d = null) => ({ status: 200, body: { d } });
  const left = () => ({
    DailyQuota: state.dailyQuota - today.used(),
    MonthlyQuota: state.monthlyQuota - thisMonth.used(),
  });

  const methods = {
    "GET GetFeeds": () => ok([...feeds.values()]),
    "GET GetUrlSubmissionQuota": () => ok({ __type: "UrlSubmissionQuota", ...left() }),
    "POST SubmitFeed"({ siteUrl, feedUrl }) {
      if (!feedUrl?.startsWith(siteUrl)) return bingError(7, "Feed url is not part of the site");
      submitted.push(feedUrl);
      const Submitted = `/Date(${Date.now()}-0700)/`;
      feeds.set(feedUrl, {
        Url: feedUrl,
        Type: "Sitemap",
        Status: "Pending",
        UrlCount: 0,
        Submitted,
        LastCrawled: NEVER,
      });
      return ok();
    },
    "POST RemoveFeed": ({ feedUrl }) => (feeds.delete(feedUrl) ? ok() : bingError(11, "NotFound")),
    "POST SubmitUrlBatch"({ siteUrl, urlList }) {
      if (!(urlList?.length > 0 && urlList.length <= 500)) return bingError(8, "InvalidParameter");
      if (!urlList.every((url) => url.startsWith(siteUrl))) return bingError(7, "InvalidUrl");
      const room = Math.min(...Object.values(left()));
      if (urlList.length > room)
        return bingError(8, `Quota remaining for today: ${room}, Submitted: ${urlList.length}`);
      today.add(urlList.length);
      thisMonth.add(urlList.length);
      batches.push(urlList);
      return ok();
    },
  };

  const server = standIn((call) => {
    const name = `${call.method} ${call.path.replace("/webmaster/api.svc/json/", "")}`;
    if (name !== "GET GetUserSites" && !methods[name]) return { status: 404, body: "<h1>Endpoint not found.</h1>" };
    if (call.query.get("apikey") !== state.apiKey) return bingError(3, "InvalidApiKey");
    if (name === "GET GetUserSites") {
      return ok(Object.entries(state.sites).map(([Url, IsVerified]) => ({ __type: "Site", Url, IsVerified })));
    }
    const fields = call.method === "GET" ? Object.fromEntries(call.query) : jsonOf(call);
    if (!fields) return bingError(8, "InvalidParameter");
    return state.sites[fields.siteUrl] ? methods[name](fields) : bingError(14, "NotAuthorized");
  });
  return { ...server, state, feeds, submitted, batches };
}
