import { CELL_GAP, type Run } from './layout.ts';
import { scratchFloats, type Pdfium } from './pdfium.ts';

export interface PageText {
  readonly runs: readonly Run[];
  readonly characters: number;
  /** Characters away from the top and bottom edges, where faxes and EHRs stamp a scan. */
  readonly bodyCharacters: number;
  /** Characters whose font does not say which letters they are. */
  readonly unmapped: number;
}

/** In multiples of the font's size. */
const TYPED_SPACES_GAP = 1.5;
const LINE_SHIFT = 0.5;
const RAISED_SHIFT = 0.2;
const STAMP_MARGIN = 0.1;
/** PDFium's marks for a hyphen at the end of a line. */
const LINE_END_HYPHENS = new Set([0x02, 0xfffe]);
const SPACE = 0x20;

/** The page's text in the order it is drawn, cut wherever it jumps. */
export function readRuns(api: Pdfium, page: number): PageText {
  const textPage = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(textPage);
  const pageHeight = api.FPDF_GetPageHeightF(page);
  const runs: Run[] = [];
  const tally = { characters: 0, bodyCharacters: 0, unmapped: 0 };
  let spaced = false;
  // Spaces that were typed may be wide, while a jump of the same width is a cell's padding.
  let widestGap = CELL_GAP;

  for (let index = 0; index < count; index += 1) {
    const code = api.FPDFText_GetUnicode(textPage, index);
    if ((code <= SPACE && !LINE_END_HYPHENS.has(code) && code > 0) || code === 0xa0) {
      spaced = true;
      if (api.FPDFText_IsGenerated(textPage, index) === 0) widestGap = TYPED_SPACES_GAP;
      continue;
    }
    const text = LINE_END_HYPHENS.has(code) ? '-' : String.fromCodePoint(code || 0xfffd);
    const glyph = placeGlyph(api, textPage, index, text);
    const run = runs.at(-1);
    if (run && continues(run, glyph, widestGap)) extend(run, glyph, spaced);
    else runs.push(glyph);
    spaced = false;
    widestGap = CELL_GAP;

    const fromMiddle = Math.abs(Math.abs(glyph.baseline) / pageHeight - 0.5);
    tally.characters += 1;
    if (fromMiddle < 0.5 - STAMP_MARGIN) tally.bodyCharacters += 1;
    if (api.FPDFText_HasUnicodeMapError(textPage, index) === 1) tally.unmapped += 1;
  }
  api.FPDFText_ClosePage(textPage);
  return { runs, ...tally };
}

/** Measured along and across the glyph's own direction, so that turned pages read alike. */
function placeGlyph(api: Pdfium, textPage: number, index: number, text: string): Run {
  const { scratch } = api;
  api.FPDFText_GetMatrix(textPage, index, scratch);
  const { 0: a = 1, 1: b = 0, 2: c = 0, 3: d = 1 } = scratchFloats(api, 4);
  const angle = Math.atan2(b, a);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];

  api.FPDFText_GetLooseCharBox(textPage, index, scratch);
  const { 0: left = 0, 1: top = 0, 2: right = 0, 3: bottom = 0 } = scratchFloats(api, 4);
  const width = Math.abs((right - left) * cos) + Math.abs((top - bottom) * sin);

  api.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
  const x = api.pdfium.HEAPF64[scratch / 8] ?? 0;
  const y = api.pdfium.HEAPF64[scratch / 8 + 1] ?? 0;
  const start = x * cos + y * sin;
  return {
    text,
    start,
    end: start + width,
    baseline: y * cos - x * sin,
    size: Math.abs(api.FPDFText_GetFontSize(textPage, index)) * Math.hypot(c, d),
    direction: Math.round((angle * 18) / Math.PI),
  };
}

function continues(run: Run, glyph: Run, widestGap: number): boolean {
  const size = Math.max(run.size, glyph.size);
  return (
    run.direction === glyph.direction &&
    Math.abs(glyph.baseline - run.baseline) <= LINE_SHIFT * size &&
    glyph.start - run.end <= widestGap * size &&
    // The letters of a ligature share one place.
    glyph.start - run.end >= -2 * size
  );
}

function extend(run: Run, glyph: Run, spaced: boolean): void {
  // 30 with the footnote 2 is not 302.
  const isRaised = glyph.baseline - run.baseline > RAISED_SHIFT * run.size;
  const splitsNumber =
    isRaised && glyph.size < run.size && /^\d\d$/.test(run.text.slice(-1) + glyph.text);
  run.text += spaced || splitsNumber ? ` ${glyph.text}` : glyph.text;
  run.end = glyph.end;
}
