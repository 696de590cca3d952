/** The bytes that give markup its structure. The build writes an enum's members in place, which a tight loop needs. */
export enum Byte {
  Exclamation = 0x21,
  Quote = 0x22,
  Apostrophe = 0x27,
  Slash = 0x2f,
  Less = 0x3c,
  Equals = 0x3d,
  Greater = 0x3e,
  Question = 0x3f,
}
