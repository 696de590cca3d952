import { imageDimensionsFromData } from "image-dimensions";
import * as z from "zod";
import { changesBetween, type Fields, Hidden } from "../activity/changes";
import { type Actor, recordChanges } from "../activity/record";
import { AppError } from "../base/errors";
import { typedName } from "../base/fields";
import { KIB } from "../base/limits";
import { formatBytes, formatCount } from "../base/words";
import { defineSetting } from "../settings/app-settings";

/** It travels in every message and every page. */
export const LOGO_BYTES = 300 * KIB;
/** A small file can unpack to a picture that stalls a phone. */
const LONGEST_SIDE = 4000;

// No SVG, which can hold script.
const logoType = z.enum(["png", "jpeg", "webp"]);
const logoSchema = z.object({ type: logoType, width: z.int(), height: z.int(), base64: z.string() });
const agencySchema = z.object({ name: z.string().default(""), logo: logoSchema.optional() });

export type Logo = z.infer<typeof logoSchema>;
export type Agency = z.infer<typeof agencySchema>;

const stored = defineSetting("agency", agencySchema.prefault({}));

export const agencyForm = z.object({
  name: typedName.max(80),
  logo: z.file().optional(),
  removeLogo: z.boolean().default(false),
});

export function readAgency(): Agency {
  return stored.get();
}

/** Pages carry the logo within them, so it has no address at which a browser could open it as a document. */
export function logoDataUrl({ type, base64 }: Logo): string {
  return `data:image/${type};base64,${base64}`;
}

function badLogo(message: string, remedy: string): AppError {
  return new AppError("bad-logo", { message, remedy, field: "logo" });
}

async function readLogo(file: File): Promise<Logo> {
  if (file.size > LOGO_BYTES) {
    throw badLogo(`The logo is ${formatBytes(file.size)}.`, `Choose one of up to ${LOGO_BYTES / KIB} KiB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const image = imageDimensionsFromData(bytes);
  const type = logoType.safeParse(image?.type).data;
  if (!image?.width || !image.height || !type) {
    throw badLogo("That file is not a PNG, JPEG or WebP image.", "Save the logo in one of those formats.");
  }
  const { width, height } = image;
  if (Math.max(width, height) > LONGEST_SIDE) {
    const size = `${formatCount(width)} by ${formatCount(height)} pixels`;
    throw badLogo(`The logo is ${size}.`, `Scale it to ${formatCount(LONGEST_SIDE)} or fewer each way.`);
  }
  return { type, width, height, base64: Buffer.from(bytes).toString("base64") };
}

function fieldsOf({ name, logo }: Agency): Fields {
  return { "Agency name": name, Logo: new Hidden(logo?.base64) };
}

/** Without a new logo, the stored one stays unless it is to be removed. */
export async function saveAgency(form: z.infer<typeof agencyForm>, actor: Actor): Promise<void> {
  const before = stored.get();
  const kept = form.removeLogo ? undefined : before.logo;
  const after = { name: form.name, logo: form.logo ? await readLogo(form.logo) : kept };
  await stored.set(after);
  const changes = changesBetween(fieldsOf(before), fieldsOf(after));
  await recordChanges({ siteId: null, actor, kind: "settings", summary: "Changed the agency's details.", changes });
}
