const codes = (list: string): Set<string> => new Set(list.split(/\s+/));

/** ISO 639-1. */
const LANGUAGES = codes(`aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da
  de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io
  is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my
  na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq
  sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu`);

/** ISO 3166-1 alpha-2. */
const REGIONS = codes(`ad ae af ag ai al am ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs
  bt bv bw by bz ca cc cd cf cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg eh er es et fi fj
  fk fm fo fr ga gb gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht hu id ie il im in io iq ir is it
  je jm jo jp ke kg kh ki km kn kp kr kw ky kz la lb lc li lk lr ls lt lu lv ly ma mc md me mf mg mh mk ml mm mn mo mp
  mq mr ms mt mu mv mw mx my mz na nc ne nf ng ni nl no np nr nu nz om pa pe pf pg ph pk pl pm pn pr ps pt pw py qa re
  ro rs ru rw sa sb sc sd se sg sh si sj sk sl sm sn so sr ss st sv sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv
  tw tz ua ug um us uy uz va vc ve vg vi vn vu wf ws ye yt za zm zw`);

/** The ISO 15924 scripts that living languages are written in. */
const SCRIPTS = codes(`adlm arab aran armn beng bopo cans cher cyrl deva ethi geor grek gujr guru hang hani hans hant
  hebr hira jpan kana khmr knda kore laoo latn mlym mong mtei mymr nkoo olck orya sinh syrc taml telu tfng thaa thai
  tibt vaii yiii`);

const WITHDRAWN = new Map([
  ["iw", "he"],
  ["ji", "yi"],
]);

function subtags(tag: string): string[] {
  const [language = "", ...rest] = tag.trim().toLowerCase().split(/[-_]/);
  return [WITHDRAWN.get(language) ?? language, ...rest];
}

function spell([language = "", ...rest]: string[]): string {
  const cased = rest.map((part) => {
    if (part.length === 2) return part.toUpperCase();
    return part.length === 4 ? part.charAt(0).toUpperCase() + part.slice(1) : part;
  });
  return [language, ...cased].join("-");
}

/** A page's language as a well-formed tag, or empty when it is not one. */
export function languageTag(tag: string | null): string {
  const parts = subtags(tag ?? "");
  return /^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/.test(parts.join("-")) && parts[0] !== "und" ? spell(parts) : "";
}

/** The code as Google takes it, repaired where only one reading is possible; nothing when it is unusable. */
export function hreflangCode(written: string): string | undefined {
  const [language = "", ...rest] = subtags(written);
  if (language === "x") return rest.join() === "default" ? "x-default" : undefined;
  const script = SCRIPTS.has(rest[0] ?? "") ? rest.splice(0, 1) : [];
  const region = rest.map((part) => (part === "uk" ? "gb" : part));
  const valid = LANGUAGES.has(language) && region.length <= 1 && region.every((part) => REGIONS.has(part));
  return valid ? spell([language, ...script, ...region]) : undefined;
}

/** Google News takes a bare language, apart from the two ways of writing Chinese. */
export function newsLanguage(tag: string): string {
  const [language = "", ...rest] = subtags(tag);
  if (language !== "zh") return language;
  const traditional = !rest.includes("hans") && rest.some((part) => ["hant", "tw", "hk", "mo"].includes(part));
  return traditional ? "zh-tw" : "zh-cn";
}
