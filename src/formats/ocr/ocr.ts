import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Line, Worker } from 'tesseract.js';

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
/** Specks and line drawings come back as a few stray words. */
const MAX_STRAY_WORDS = 3;
/** Faxes arrive upside down, and scans on their side. */
const TURNS = [Math.PI, Math.PI / 2, -Math.PI / 2];
/** In multiples of the line's height. */
const CELL_GAP = 1.5;

let engine: Promise<Worker> | undefined;

export const tesseract: Ocr = {
  async read(image) {
    const upright = await recognize(image, 0);
    if (upright.words === 0 || upright.confidence >= MIN_CONFIDENCE) return upright.text;
    for (const turn of TURNS) {
      const turned = await recognize(image, turn);
      if (turned.words > MAX_STRAY_WORDS && turned.confidence >= MIN_CONFIDENCE) return turned.text;
    }
    return upright.words <= MAX_STRAY_WORDS ? '' : undefined;
  },
};

async function recognize(image: Buffer, turn: number): Promise<Reading> {
  const worker = await (engine ??= startEngine());
  const options = turn === 0 ? { rotateAuto: true } : { rotateRadians: turn };
  const { data } = await worker.recognize(image, options, { text: true, blocks: true });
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
    if (!previous) return word.text;
    return `${word.bbox.x0 - previous.bbox.x1 > cellGap ? '\t' : ' '}${word.text}`;
  });
  return parts.join('');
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
