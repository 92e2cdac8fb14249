/** Lays text out with a tab between cells and a line break between rows and paragraphs. */
export class TextBuilder {
  readonly #parts: string[] = [];
  /** Line breaks owed to the next text, unless a new cell comes first. */
  #breaks = 0;
  /** What puts the next text in its row and column. */
  #cellOffset = '';
  #cellIsEmpty = false;
  #spaceOwed = false;

  /** Adds text exactly as it is. */
  write(text: string): void {
    if (text === '') return;
    const separator = '\n'.repeat(this.#breaks) || this.#cellOffset || (this.#spaceOwed ? ' ' : '');
    this.#parts.push(this.#parts.length > 0 ? separator + text : text);
    this.#breaks = 0;
    this.#cellOffset = '';
    this.#cellIsEmpty = false;
    this.#spaceOwed = false;
  }

  /** Adds text in which any run of white space counts as one space. */
  flow(text: string): void {
    const collapsed = text.replace(/\s+/g, ' ');
    if (collapsed.startsWith(' ')) this.space();
    this.write(collapsed.trim());
    if (collapsed.endsWith(' ')) this.space();
  }

  space(): void {
    this.#spaceOwed = true;
  }

  /** Keeps a raised digit off the number before it: 30 with the footnote 2 is not 302. */
  endNumber(): void {
    if (/\d/.test(this.#parts.at(-1)?.at(-1) ?? '')) this.space();
  }

  /** Makes sure that the next text starts a line, or with 2, follows an empty line. */
  endBlock(breaks: 1 | 2 = 1): void {
    if (!this.#cellIsEmpty) this.#breaks = Math.max(this.#breaks, breaks);
  }

  newLine(): void {
    this.endBlock(this.#breaks === 0 ? 1 : 2);
  }

  startCell(isFirstInRow: boolean): void {
    this.#cellOffset = isFirstInRow
      ? '\n'.repeat(this.#breaks) || this.#cellOffset
      : `${this.#cellOffset}\t`;
    this.#breaks = 0;
    this.#cellIsEmpty = true;
  }

  endCell(): void {
    this.#cellIsEmpty = false;
  }

  toString(): string {
    return this.#parts.join('').replaceAll('\xa0', ' ');
  }
}
