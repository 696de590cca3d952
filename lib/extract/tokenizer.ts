import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

interface Internals {
  buffer: string;
  index: number;
  offset: number;
}

/**
 * htmlparser2 passes over text, scripts and attribute values one character at a time, and `indexOf` does so several
 * times faster. Should the library rename the method, this one just goes unused.
 */
class SkippingTokenizer extends Tokenizer {}
Object.assign(SkippingTokenizer.prototype, {
  fastForwardTo(this: Internals, character: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(character), this.index + 1 - this.offset);
    this.index = this.offset + (found < 0 ? this.buffer.length - 1 : found);
    return found >= 0;
  },
});

/** Entities are left to the callbacks, which lets the tokenizer skip through text. */
export function tokenize(html: string, isXml: boolean, callbacks: TokenizerCallbacks): void {
  const tokenizer = new SkippingTokenizer({ decodeEntities: false, recognizeSelfClosing: isXml }, callbacks);
  tokenizer.write(html);
  tokenizer.end();
}
