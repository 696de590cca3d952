const SPACE = 0x20;
const [ADDRESS_START, ADDRESS_END] = [0x27e8, 0x27e9];

/** Kana and Chinese characters, which are written without spaces. Each counts as a word, as in a word processor. */
function standsAlone(code: number): boolean {
  return code >= 0x3040 && code <= 0x9fff;
}

/** Counts the words of a page's lines, without the ⟨addresses⟩ in them. It runs on every page, so it allocates nothing. */
export function wordCountOf(lines: readonly string[]): number {
  let count = 0;
  for (const line of lines) {
    let inWord = false;
    let inAddress = false;
    for (let at = 0; at < line.length; at++) {
      const code = line.charCodeAt(at);
      if (inAddress || code === ADDRESS_START) inAddress = code !== ADDRESS_END;
      else if (code <= SPACE) inWord = false;
      else {
        const isAlone = standsAlone(code);
        if (isAlone || !inWord) count++;
        inWord = !isAlone;
      }
    }
  }
  return count;
}
