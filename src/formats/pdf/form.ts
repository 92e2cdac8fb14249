import { tickBoxText } from '../parsers/symbols.ts';
import { UnreadableError } from '../unreadable.ts';
import type { Run } from './layout.ts';
import { HIDDEN, loadPage, scratchFloats, shownAnnotations, type Pdfium } from './pdfium.ts';

const FORM = { none: 0, dynamicXfa: 2 } as const;
const TICK_BOX_AND_RADIO = new Set([2, 3]);
/** A label's baseline lies about this far up its box. */
const BASELINE_SHARE = 0.2;

/**
 * Draws the values that a program stored in a form and left to the viewer. Gives each page's tick
 * boxes as text, since their labels alone would read as every answer at once.
 */
export function prepareForm(api: Pdfium, document: number, pageCount: number): Run[][] {
  const type = api.FPDF_GetFormType(document);
  if (type === FORM.none) return [];
  if (type === FORM.dynamicXfa) {
    throw new UnreadableError('unsupported', 'The PDF is an XFA form. Print it to a plain PDF.');
  }
  const info = api.PDFiumExt_OpenFormFillInfo();
  const form = api.PDFiumExt_InitFormFillEnvironment(document, info);
  const boxes = Array.from({ length: pageCount }, (_, index) => {
    const page = loadPage(api, document, index);
    api.FORM_OnAfterLoadPage(page, form);
    const onPage = takeTickBoxes(api, form, page);
    api.FORM_OnBeforeClosePage(page, form);
    api.FPDF_ClosePage(page);
    return onPage;
  });
  api.PDFiumExt_ExitFormFillEnvironment(form);
  api.PDFiumExt_CloseFormFillInfo(info);
  return boxes;
}

function takeTickBoxes(api: Pdfium, form: number, page: number): Run[] {
  const boxes: Run[] = [];
  for (const widget of shownAnnotations(api, page)) {
    if (!TICK_BOX_AND_RADIO.has(api.FPDFAnnot_GetFormFieldType(form, widget))) continue;
    boxes.push(toRun(api, widget, tickBoxText(api.FPDFAnnot_IsChecked(form, widget))));
    // Its own tick is often the digit 4 in a symbol font.
    api.FPDFAnnot_SetFlags(widget, HIDDEN);
  }
  return boxes;
}

function toRun(api: Pdfium, widget: number, text: string): Run {
  api.FPDFAnnot_GetRect(widget, api.scratch);
  const [start = 0, top = 0, end = 0, bottom = 0] = scratchFloats(api, 4);
  const size = Math.abs(top - bottom);
  const baseline = Math.min(top, bottom) + BASELINE_SHARE * size;
  return { text, start, end, baseline, size, direction: 0 };
}
