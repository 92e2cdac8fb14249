import { CELL_GAP, DIRECTION_STEP, type Run } from './layout.ts';
import { scratchFloats, type Pdfium } from './pdfium.ts';
import { findStruck, type Strikes } from './strikes.ts';

export interface PageText {
  readonly runs: readonly Run[];
  readonly characters: number;
  /** Characters away from the top and bottom edges, where faxes and EHRs stamp a scan. */
  readonly bodyCharacters: number;
  /** Characters whose font does not say which letters they are. */
  readonly unmapped: number;
}

/** PDFium generates a space where the text jumps. */
type Space = 'none' | 'generated' | 'typed';

interface Glyph extends Run {
  readonly spaceBefore: Space;
}

/** In multiples of the font's size. */
const TYPED_SPACES_GAP = 1.5;
const LINE_SHIFT = 0.5;
const RAISED_SHIFT = 0.2;
const STAMP_MARGIN = 0.1;
/** PDFium's marks for a hyphen at the end of a line. */
const LINE_END_HYPHENS = new Set([0x02, 0xfffe]);
const SPACE = 0x20;
const NO_BREAK_SPACE = 0xa0;

/** The page's text in the order it is drawn, cut wherever it jumps, without what is struck out. */
export function readRuns(api: Pdfium, page: number, strikes: Strikes): PageText {
  const { glyphs, unmapped } = readGlyphs(api, page);
  const pageHeight = api.FPDF_GetPageHeightF(page);
  const inBody = glyphs.filter(
    ({ baseline }) => Math.abs(Math.abs(baseline) / pageHeight - 0.5) < 0.5 - STAMP_MARGIN,
  );
  return {
    runs: joinGlyphs(glyphs, findStruck(glyphs, strikes)),
    characters: glyphs.length,
    bodyCharacters: inBody.length,
    unmapped,
  };
}

function readGlyphs(api: Pdfium, page: number): { glyphs: Glyph[]; unmapped: number } {
  const textPage = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(textPage);
  const glyphs: Glyph[] = [];
  let unmapped = 0;
  let space: Space = 'none';
  for (let index = 0; index < count; index += 1) {
    const code = api.FPDFText_GetUnicode(textPage, index);
    if (isSpace(code)) {
      if (api.FPDFText_IsGenerated(textPage, index) === 0) space = 'typed';
      else if (space === 'none') space = 'generated';
      continue;
    }
    const text = LINE_END_HYPHENS.has(code) ? '-' : String.fromCodePoint(code || 0xfffd);
    glyphs.push(placeGlyph(api, textPage, index, text, space));
    space = 'none';
    if (api.FPDFText_HasUnicodeMapError(textPage, index) === 1) unmapped += 1;
  }
  api.FPDFText_ClosePage(textPage);
  return { glyphs, unmapped };
}

function isSpace(code: number): boolean {
  return (code > 0 && code <= SPACE && !LINE_END_HYPHENS.has(code)) || code === NO_BREAK_SPACE;
}

function joinGlyphs(glyphs: readonly Glyph[], struck: ReadonlySet<Run>): Run[] {
  const runs: Run[] = [];
  let spaced = false;
  for (const glyph of glyphs) {
    const last = runs.at(-1);
    const run = last && continues(last, glyph) ? last : undefined;
    spaced ||= glyph.spaceBefore !== 'none';
    if (struck.size > 0 && struck.has(glyph)) {
      // The words on either side stay one sentence, and do not become two cells.
      if (run) run.end = glyph.end;
      continue;
    }
    if (run) extend(run, glyph, spaced);
    else runs.push(glyph);
    spaced = false;
  }
  return runs;
}

/** Measured along and across the glyph's own direction, so that turned pages read alike. */
function placeGlyph(
  api: Pdfium,
  textPage: number,
  index: number,
  text: string,
  spaceBefore: Space,
): Glyph {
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
    direction: Math.round(angle / DIRECTION_STEP),
    spaceBefore,
  };
}

function continues(run: Run, glyph: Glyph): boolean {
  // Spaces that were typed may be wide, while a jump of the same width is a cell's padding.
  const widestGap = glyph.spaceBefore === 'typed' ? TYPED_SPACES_GAP : CELL_GAP;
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
