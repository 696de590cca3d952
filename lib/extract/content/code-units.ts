/** Copies texts into one array, which a loop reads several times as fast as a string. */
export class CodeUnits {
  private readonly units: Uint16Array;
  private readonly bytes: Buffer;

  /** A text longer than `capacity` gets an array of its own. */
  constructor(capacity: number) {
    this.units = new Uint16Array(capacity);
    this.bytes = Buffer.from(this.units.buffer);
  }

  /** Valid until the next call, and only up to the text's length. */
  of(text: string): Uint16Array {
    if (text.length > this.units.length) return new CodeUnits(text.length).of(text);
    this.bytes.write(text, "utf16le");
    return this.units;
  }
}
