import { crc32, deflateSync } from "node:zlib";

export const PICTURE = { width: 320, height: 200 };

type Colour = [red: number, green: number, blue: number];

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A scored loaf on a wooden board, before a plain wall. */
function colourAt(x: number, y: number, crust: Colour): Colour {
  const fromCentre = Math.hypot((x - 160) / 112, (y - 128) / (y < 128 ? 74 : 34));
  if (fromCentre > 1) return y > 140 ? [176, 146, 112] : [240, 232, 218];
  const scored = fromCentre < 0.78 && y < 122 && (x + y * 0.6) % 46 < 8;
  const light = 1.12 - 0.36 * fromCentre ** 3;
  return scored ? [246, 226, 184] : (crust.map((value) => Math.min(255, value * light)) as Colour);
}

/** A PNG, drawn here so that the sample needs no picture files. */
export function drawLoaf(crust: Colour): Buffer {
  const { width, height } = PICTURE;
  const rowBytes = 1 + width * 3;
  const pixels = Buffer.alloc(rowBytes * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels.set(colourAt(x, y, crust), y * rowBytes + 1 + x * 3);
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(pixels)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
