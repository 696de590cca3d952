import type { Addresses } from "../addresses";
import { firstCredibleDate } from "../metadata/dates";
import { firstValue, type Item, textValue } from "../metadata/structured-data";
import { keep } from "../text";
import type { Video } from "../types";

/** One declaration of a video, with its addresses as the page wrote them. */
export interface Declaration extends Omit<Video, "contentUrl" | "playerUrl" | "thumbnailUrl"> {
  files: string[];
  player?: string;
  thumbnail?: string;
}

interface Hosted {
  player: string;
  thumbnail?: string;
}

const MOST_DECLARATIONS = 500;
const YOUTUBE =
  /^https?:\/\/(?:(?:www\.|m\.)?youtube(?:-nocookie)?\.com\/(?:embed\/|v\/|shorts\/|live\/|watch\?(?:[^&]*&)*?v=)|youtu\.be\/)(?!videoseries|live_stream)([\w-]{6,20})(?![\w-])/;
const VIMEO = /^https?:\/\/(?:player\.vimeo\.com\/video|(?:www\.)?vimeo\.com)\/(\d+)/;
const MEDIA_FILE = /\.(?:3gp|avi|flv|m3u8|m4v|mkv|mov|mp4|mpe?g|og[gv]|webm|wmv)(?:$|\?)/i;
const DURATION = /^P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/i;

/** The one player address of a YouTube or Vimeo video, however the page spells it. */
export function hostedVideo(url: string | undefined): Hosted | undefined {
  if (url === undefined || url.length > 2048) return undefined;
  const youtube = YOUTUBE.exec(url)?.[1];
  if (youtube) {
    const thumbnail = `https://i.ytimg.com/vi/${youtube}/hqdefault.jpg`;
    return { player: `https://www.youtube.com/embed/${youtube}`, thumbnail };
  }
  const vimeo = VIMEO.exec(url)?.[1];
  return vimeo ? { player: `https://player.vimeo.com/video/${vimeo}` } : undefined;
}

function secondsOf(duration: string | undefined): number | undefined {
  const text = duration?.trim() ?? "";
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(text) ?? [];
  const total = /^\d+(?::\d\d){0,2}$/.test(text)
    ? text.split(":").reduce((sum, part) => sum * 60 + Number(part), 0)
    : ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  return (Number.isFinite(total) && Math.round(total)) || undefined;
}

export function fromVideoObject(item: Item, timeZone: string, responded: number[]): Declaration {
  const file = firstValue(item.contentUrl ?? item.contentURL);
  const page = firstValue(item.url);
  return {
    files: file ? [file] : [],
    player: firstValue(item.embedUrl ?? item.embedURL) ?? hostedVideo(page)?.player,
    thumbnail: firstValue(item.thumbnailUrl ?? item.thumbnailURL ?? item.thumbnail ?? item.image, "url", "contentUrl"),
    title: textValue(item.name),
    description: textValue(item.description),
    seconds: secondsOf(firstValue(item.duration)),
    publishedAt: firstCredibleDate([firstValue(item.uploadDate), firstValue(item.datePublished)], timeZone, responded),
  };
}

/** Several og:video tags are formats of the page's one video. */
export function fromOpenGraph(metas: [key: string, content: string][]): Declaration[] {
  const formats: { src: string; type?: string }[] = [];
  for (const [key, content] of metas) {
    if (/^og:video(?::url|:secure_url)?$/.test(key) && content.trim()) formats.push({ src: content.trim() });
    const last = formats.at(-1);
    if (key === "og:video:type" && last) last.type = content;
  }
  if (formats.length === 0) return [];
  const isFile = ({ src, type }: { src: string; type?: string }): boolean =>
    MEDIA_FILE.test(src) || type?.startsWith("video/") === true;
  const meta = (pattern: RegExp): string | undefined => metas.find(([key]) => pattern.test(key))?.[1];
  return [
    {
      files: formats.filter(isFile).map(({ src }) => src),
      player: formats.find((format) => !isFile(format))?.src,
      thumbnail: meta(/^og:image(?::url|:secure_url)?$/),
      seconds: secondsOf(meta(/^(?:og:)?video:duration$/)),
    },
  ];
}

interface Entry {
  video: Video;
  /** The addresses that it is known by. */
  keys: Set<string>;
  hostedThumbnail?: string;
}

function toEntry({ files, player, thumbnail, ...details }: Declaration, addresses: Addresses): Entry {
  const page = addresses.identity(addresses.pageUrl);
  function resolve(src: string | undefined): string[] {
    const url = src?.trim() ? addresses.resolve(src) : undefined;
    return url && addresses.identity(url) !== page ? [url] : [];
  }
  const fileUrls = files.flatMap(resolve);
  const urls = [...resolve(player), ...fileUrls];
  const hosted = urls.map(hostedVideo).find(Boolean);
  const [playerUrl] = resolve(player);
  // An unlisted Vimeo video plays only with the key in its address.
  const isOwnSpelling = playerUrl && (!hosted || /^https:\/\/player\.vimeo\.com\/.*[?&]h=/.test(playerUrl));
  return {
    video: {
      ...details,
      title: keep(details.title, 500),
      description: keep(details.description, 2048),
      contentUrl: fileUrls.find((url) => !hostedVideo(url)),
      playerUrl: isOwnSpelling ? playerUrl : hosted?.player,
      thumbnailUrl: resolve(thumbnail)[0],
    },
    keys: new Set(urls.map((url) => hostedVideo(url)?.player ?? addresses.assetLabel(url) ?? url)),
    hostedThumbnail: hosted?.thumbnail,
  };
}

function isSameVideo(a: Entry, b: Entry): boolean {
  if ([...b.keys].some((key) => a.keys.has(key))) return true;
  // A shared picture joins a player to a file, but not two files: sites reuse one poster.
  const clash = (a.video.contentUrl && b.video.contentUrl) || (a.video.playerUrl && b.video.playerUrl);
  return !clash && a.video.thumbnailUrl !== undefined && a.video.thumbnailUrl === b.video.thumbnailUrl;
}

function absorb(entry: Entry, other: Entry): void {
  const known = Object.entries(entry.video).filter(([, value]) => value !== undefined);
  entry.video = { ...other.video, ...Object.fromEntries(known) };
  entry.hostedThumbnail ??= other.hostedThumbnail;
  for (const key of other.keys) entry.keys.add(key);
}

/** One entry for each video, however often it is declared. Earlier declarations win. */
export function mergeVideos(declarations: Declaration[], addresses: Addresses): Video[] {
  let entries: Entry[] = [];
  for (const declaration of declarations.slice(0, MOST_DECLARATIONS)) {
    const entry = toEntry({ ...declaration, files: declaration.files.slice(0, 10) }, addresses);
    const [first, ...others] = [...entries.filter((known) => isSameVideo(known, entry)), entry];
    if (first === entry) entries.push(entry);
    else if (first) {
      for (const other of others) absorb(first, other);
      entries = entries.filter((known) => !others.includes(known));
    }
  }
  // A description with no address is of the page's one video, if it has just one.
  const playable = entries.filter(({ keys }) => keys.size > 0);
  const [only] = playable;
  if (only && playable.length === 1 && entries.length === 2) {
    for (const entry of entries) if (entry !== only) absorb(only, entry);
  }
  return playable.map(({ video, hostedThumbnail }) => ({
    ...video,
    thumbnailUrl: video.thumbnailUrl ?? hostedThumbnail,
  }));
}
