// An amended report strikes its wrong words out, and leaves them on the page.
import type { Box } from './drawing.ts';
import { DIRECTION_STEP, type Run } from './layout.ts';
import { scratchFloats, shownAnnotations, type Pdfium } from './pdfium.ts';

const STRIKE_OUT_ANNOTATION = 12;

/** In multiples of the font's size. An underline is lower, and an overline higher. */
const STRIKE_HEIGHT = { lowest: 0.15, highest: 0.55 };
const MAX_THICKNESS = 0.35;
/** The dashes of a dashed border are shorter. */
const MIN_LENGTH = 0.4;
/** Room for a struck space. */
const MAX_OVERHANG = 0.75;
/** In points. Larger letters are a watermark, which every rule on the page crosses. */
const MAX_FONT_SIZE = 72;

export interface Strikes {
  /** The words that strike-out annotations cover. */
  readonly annotated: readonly Box[];
  /** Any of these may be a line through words. */
  readonly drawn: readonly Box[];
}

/** A box as text of one direction meets it. */
interface Stroke {
  readonly start: number;
  readonly end: number;
  readonly height: number;
  readonly thickness: number;
  readonly isAnnotation: boolean;
  readonly crossed: Run[];
}

/** Call it before the page is flattened, which removes its annotations. */
export function readStrikeOutAnnotations(api: Pdfium, page: number): Box[] {
  const boxes: Box[] = [];
  for (const annotation of shownAnnotations(api, page)) {
    if (api.FPDFAnnot_GetSubtype(annotation) !== STRIKE_OUT_ANNOTATION) continue;
    for (let index = 0; index < api.FPDFAnnot_CountAttachmentPoints(annotation); index += 1) {
      api.FPDFAnnot_GetAttachmentPoints(annotation, index, api.scratch);
      // Writers disagree on the order of the four corners.
      const corners = [...scratchFloats(api, 8)];
      const xs = corners.filter((_, at) => at % 2 === 0);
      const ys = corners.filter((_, at) => at % 2 === 1);
      boxes.push([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]);
    }
  }
  return boxes;
}

export function findStruck(glyphs: readonly Run[], strikes: Strikes): Set<Run> {
  if (strikes.annotated.length + strikes.drawn.length === 0) return new Set();
  const directions = new Set(glyphs.map(({ direction }) => direction));
  const struck = [...directions].flatMap((direction) => {
    const strokes = [
      ...strikes.annotated.map((box) => toStroke(box, direction, true)),
      ...strikes.drawn.map((box) => toStroke(box, direction, false)),
    ];
    noteCrossings(
      glyphs.filter((glyph) => glyph.direction === direction && glyph.size <= MAX_FONT_SIZE),
      strokes,
    );
    return strokes.filter(isStrike).flatMap(({ crossed }) => crossed);
  });
  return new Set(struck);
}

function toStroke([x1, y1, x2, y2]: Box, direction: number, isAnnotation: boolean): Stroke {
  const [cos, sin] = [Math.cos(direction * DIRECTION_STEP), Math.sin(direction * DIRECTION_STEP)];
  const ends = [x1 * cos + y1 * sin, x2 * cos + y2 * sin];
  const [near, far] = [y1 * cos - x1 * sin, y2 * cos - x2 * sin];
  return {
    start: Math.min(...ends),
    end: Math.max(...ends),
    height: (near + far) / 2,
    thickness: Math.abs(far - near),
    isAnnotation,
    crossed: [],
  };
}

/** Strokes are looked up by their height in whole points, since a table has hundreds. */
function noteCrossings(glyphs: readonly Run[], strokes: readonly Stroke[]): void {
  const byHeight = Map.groupBy(strokes, ({ height }) => Math.floor(height));
  for (const glyph of glyphs) {
    const lowest = glyph.baseline + STRIKE_HEIGHT.lowest * glyph.size;
    const highest = glyph.baseline + STRIKE_HEIGHT.highest * glyph.size;
    const middle = (glyph.start + glyph.end) / 2;
    for (let step = 0; step <= highest - lowest + 1; step += 1) {
      for (const { start, end, height, crossed } of byHeight.get(Math.floor(lowest) + step) ?? []) {
        const isLevel = height >= lowest && height <= highest;
        if (isLevel && start <= middle && middle <= end) crossed.push(glyph);
      }
    }
  }
}

/** A strike ends where its words do. A form's rule, under an answer typed too low, runs on. */
function isStrike({ start, end, thickness, isAnnotation, crossed }: Stroke): boolean {
  const size = crossed[0]?.size;
  if (size === undefined) return false;
  if (isAnnotation) return true;
  return (
    thickness <= MAX_THICKNESS * size &&
    end - start >= MIN_LENGTH * size &&
    crossed.some((glyph) => glyph.start - start <= MAX_OVERHANG * size) &&
    crossed.some((glyph) => end - glyph.end <= MAX_OVERHANG * size)
  );
}
