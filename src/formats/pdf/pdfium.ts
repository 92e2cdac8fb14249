// PDFium, compiled to WebAssembly. It draws pages with no native canvas, fax codecs included.
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { tooLarge, WORKER_HEAP_MEGABYTES, MEGABYTE } from '../limits.ts';
import { UnreadableError } from '../unreadable.ts';

export type Pdfium = WrappedPdfiumModule & {
  readonly pdfium: { HEAPU8: Uint8Array; HEAPF32: Float32Array; HEAPF64: Float64Array };
  /** Where a call writes its few numbers. */
  readonly scratch: number;
};

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

const PER_CHARACTER =
  /^FPDFText_(?:Get(?:Unicode|Matrix|LooseCharBox|CharOrigin|FontSize)|IsGenerated|HasUnicodeMapError)$/;
/** A flag of an annotation. */
export const HIDDEN = 2;
const SCRATCH_BYTES = 64;
const WASM_PAGE_BYTES = 65_536;

let instance: Pdfium | undefined;
let ranOutOfMemory = false;

/** After a failure the instance is dropped, and with it whatever the failure left in its memory. */
export async function withPdfium<Result>(use: (api: Pdfium) => Promise<Result>): Promise<Result> {
  const api = instance ?? (await start());
  instance = undefined;
  ranOutOfMemory = false;
  const outcome = await use(api).then(
    (result) => ({ result }),
    (error: unknown) => ({ error }),
  );
  if (ranOutOfMemory) throw tooLarge(`${WORKER_HEAP_MEGABYTES} MB of memory`);
  if ('error' in outcome) throw outcome.error;
  instance = api;
  return outcome.result;
}

export function loadPage(api: Pdfium, document: number, index: number): number {
  const page = api.FPDF_LoadPage(document, index);
  if (!page) throw damaged();
  return page;
}

/** Each is closed when the next is asked for. */
export function* shownAnnotations(api: Pdfium, page: number): Generator<number> {
  for (let index = 0; index < api.FPDFPage_GetAnnotCount(page); index += 1) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    if ((api.FPDFAnnot_GetFlags(annotation) & HIDDEN) === 0) yield annotation;
    api.FPDFPage_CloseAnnot(annotation);
  }
}

export function damaged(): UnreadableError {
  return new UnreadableError('damaged', 'The PDF is damaged or cut short.');
}

export function scratchFloats({ pdfium, scratch }: Pdfium, count: number): Float32Array {
  return pdfium.HEAPF32.subarray(scratch / 4, scratch / 4 + count);
}

async function start(): Promise<Pdfium> {
  const api = await init({ print: () => {}, printErr: () => {} });
  capMemory((api.pdfium.wasmExports as unknown as { memory: Memory }).memory);
  api.PDFiumExt_Init();
  // These run for each character, and take only numbers: the package's wrappers would double the time.
  const exports = Object.entries(api.pdfium.wasmExports);
  const direct = Object.fromEntries(exports.filter(([name]) => PER_CHARACTER.test(name)));
  return { ...api, ...direct, scratch: api.pdfium.wasmExports.malloc(SCRATCH_BYTES) } as Pdfium;
}

/** A worker's own limit does not count WebAssembly memory, and a small stream can inflate to gigabytes. */
function capMemory(memory: Memory): void {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    const wanted = memory.buffer.byteLength + pages * WASM_PAGE_BYTES;
    if (wanted <= WORKER_HEAP_MEGABYTES * MEGABYTE) return grow(pages);
    ranOutOfMemory = true;
    throw new RangeError('Out of memory');
  };
}
