import { scratchFloats, type Pdfium } from './pdfium.ts';

const OBJECT = { text: 1, path: 2, image: 3, form: 5 } as const;
const RECTANGLE_SEGMENTS = 5;

/** Two opposite corners, in points on the page. */
export type Box = readonly [x1: number, y1: number, x2: number, y2: number];

export interface Drawing {
  /** The share of the page that images cover. */
  readonly imageShare: number;
  readonly pathSegments: number;
  /** Around each path that is no more than a line or a rectangle. */
  readonly simplePaths: readonly Box[];
  readonly textObjects: readonly number[];
}

type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function surveyDrawing(api: Pdfium, page: number): Drawing {
  const textObjects: number[] = [];
  const simplePaths: Box[] = [];
  let imageArea = 0;
  let pathSegments = 0;

  function visit(object: number, toPage: Matrix): void {
    const type = api.FPDFPageObj_GetType(object);
    if (type === OBJECT.text) {
      textObjects.push(object);
    } else if (type === OBJECT.path) {
      const segments = api.FPDFPath_CountSegments(object);
      pathSegments += segments;
      if (segments <= RECTANGLE_SEGMENTS) simplePaths.push(boundsOf(api, object, toPage));
    } else if (type === OBJECT.image) {
      // An image is a unit square until its matrix scales it.
      const [a, b, c, d] = matrixOf(api, object, toPage);
      imageArea += Math.abs(a * d - b * c);
    } else if (type === OBJECT.form) {
      const inner = matrixOf(api, object, toPage);
      for (let index = api.FPDFFormObj_CountObjects(object) - 1; index >= 0; index -= 1) {
        visit(api.FPDFFormObj_GetObject(object, index), inner);
      }
    }
  }

  for (let index = api.FPDFPage_CountObjects(page) - 1; index >= 0; index -= 1) {
    visit(api.FPDFPage_GetObject(page, index), IDENTITY);
  }
  const pageArea = api.FPDF_GetPageWidthF(page) * api.FPDF_GetPageHeightF(page);
  return { imageShare: imageArea / pageArea, pathSegments, simplePaths, textObjects };
}

function boundsOf(api: Pdfium, object: number, toPage: Matrix): Box {
  const { scratch } = api;
  api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  const [left = 0, bottom = 0, right = 0, top = 0] = scratchFloats(api, 4);
  return [...transform(left, bottom, toPage), ...transform(right, top, toPage)];
}

/** The object's own matrix, followed by that of the forms around it. */
function matrixOf(api: Pdfium, object: number, toPage: Matrix): Matrix {
  api.FPDFPageObj_GetMatrix(object, api.scratch);
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = scratchFloats(api, 6);
  const unmoved: Matrix = [toPage[0], toPage[1], toPage[2], toPage[3], 0, 0];
  return [...transform(a, b, unmoved), ...transform(c, d, unmoved), ...transform(e, f, toPage)];
}

function transform(x: number, y: number, [a, b, c, d, e, f]: Matrix): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}
