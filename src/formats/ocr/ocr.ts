import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Line, Word, Worker } from 'tesseract.js';
import { ORIENTATIONS, withOrientation } from './orientation.ts';

export interface Ocr {
  /** Empty for an image with no writing, and `undefined` for writing that cannot be made out. */
  read(image: Buffer): Promise<string | undefined>;
}

interface Reading {
  readonly text: string;
  /** From 0 to 100. */
  readonly confidence: number;
  readonly words: number;
}

/** Print scores above 80, and print that is upside down below 50. */
const MIN_CONFIDENCE = 60;
/** A digit in clean print scores 98 or more, and three in four misread ones score below this. */
const MIN_DIGIT_CONFIDENCE = 97;
const ILLEGIBLE = '[illegible]';
/** The "1/2" that is left of "1 1/2" would be a wrong number too. */
const BROKEN_NUMBER = /(?:\d[\d./]{0,8} )?\[illegible\](?: \d[\d./]{0,8})?/g;
/** Specks and line drawings come back as a few stray words. */
const MAX_STRAY_WORDS = 3;
/** In multiples of the line's height. */
const CELL_GAP = 1.5;

let engine: Promise<Worker> | undefined;

export const tesseract: Ocr = {
  async read(image) {
    const upright = await recognize(image);
    if (upright.words === 0 || upright.confidence >= MIN_CONFIDENCE) return upright.text;
    // Faxes arrive upside down, and scans on their side.
    const png = await toPng(image);
    for (const orientation of ORIENTATIONS) {
      const turned = await recognize(withOrientation(png, orientation));
      if (turned.words > MAX_STRAY_WORDS && turned.confidence >= MIN_CONFIDENCE) return turned.text;
    }
    return upright.words <= MAX_STRAY_WORDS ? '' : undefined;
  },
};

async function toPng(image: Buffer): Promise<Buffer> {
  const worker = await (engine ??= startEngine());
  const { data } = await worker.recognize(image, {}, { text: false, imageGrey: true });
  return Buffer.from(data.imageGrey?.split(',')[1] ?? '', 'base64');
}

async function recognize(image: Buffer): Promise<Reading> {
  const worker = await (engine ??= startEngine());
  const { data } = await worker.recognize(
    image,
    { rotateAuto: true },
    { text: true, blocks: true },
  );
  const paragraphs = (data.blocks ?? []).flatMap((block) => block.paragraphs);
  const lines = paragraphs.flatMap((paragraph) => paragraph.lines);
  return {
    text: lines.map(lineText).join('\n'),
    confidence: data.confidence,
    words: lines.reduce((count, { words }) => count + words.length, 0),
  };
}

function lineText({ words, bbox }: Line): string {
  const cellGap = CELL_GAP * (bbox.y1 - bbox.y0);
  const parts = words.map((word, index) => {
    const previous = words[index - 1];
    if (!previous) return wordText(word);
    return `${word.bbox.x0 - previous.bbox.x1 > cellGap ? '\t' : ' '}${wordText(word)}`;
  });
  return parts.join('').replace(BROKEN_NUMBER, ILLEGIBLE);
}

/** A misspelt word shows itself, but a misread number is just another number. */
function wordText({ text, symbols }: Word): string {
  const isDoubtful = symbols.some(
    (symbol) => /\d/.test(symbol.text) && symbol.confidence < MIN_DIGIT_CONFIDENCE,
  );
  return isDoubtful ? text.replace(/\d(?:.*\d)?/, ILLEGIBLE) : text;
}

async function startEngine(): Promise<Worker> {
  const { createWorker, OEM } = await import('tesseract.js');
  const data = createRequire(import.meta.url).resolve('@tesseract.js-data/eng');
  const worker = await createWorker('eng', OEM.LSTM_ONLY, {
    // The language data comes from its package: nothing is downloaded or written.
    langPath: join(dirname(data), '4.0.0_best_int'),
    cacheMethod: 'none',
    // Without a handler, a bad image ends the thread as well as rejecting.
    errorHandler: () => {},
  });
  await worker.setParameters({ debug_file: '/dev/null' });
  return worker;
}
