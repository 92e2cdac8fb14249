import type { Download } from '../client.ts';
import { failedAs, FhirError } from '../errors.ts';
import { jsonOf, type Reply } from './http.ts';
import { isResource } from './pages.ts';

const FHIR_JSON = 'application/fhir+json';
const MIME_TYPE = /^[\w.+-]+\/[\w.+-]+$/;
const STARTS_AS_JSON = /^\s*\{\s*"/;
const FHIR_XML_ROOT = /<(?:Binary|OperationOutcome)\s+xmlns=["']http:\/\/hl7\.org\/fhir["']/;
const NOT_BASE64 = /[^\w+/=\s-]/;
const NEVER_HTML = /^(?:image\/|application\/pdf$)/;

/**
 * Asks for a Binary as JSON, which every FHIR server offers, and then for the raw bytes if the
 * server will not give that or leaves the data out. Any reply may turn out to be either.
 */
export async function downloadAttachment(
  get: (accept: string) => Promise<Reply>,
  isOnFhirApi: boolean,
  declaredType: string | undefined,
): Promise<Download> {
  if (isOnFhirApi) {
    try {
      const download = contentOf(await get(FHIR_JSON), declaredType);
      if (download) return download;
    } catch (error) {
      if (!failedAs(error, 'rejected')) throw error;
    }
  }
  const accept = isOnFhirApi ? essenceOf(declaredType) : undefined;
  const download = contentOf(await get(accept ?? '*/*'), declaredType);
  if (download) return download;
  throw new FhirError('malformed', 'The Binary has no data.');
}

/** Undefined for a Binary without data. */
function contentOf(reply: Reply, declaredType: string | undefined): Download | undefined {
  const servedType = reply.headers.get('content-type') ?? undefined;
  const opening = new TextDecoder().decode(reply.bytes.subarray(0, 200));
  const claimsFhir = essenceOf(servedType) === FHIR_JSON;
  const json = claimsFhir || STARTS_AS_JSON.test(opening) ? jsonOf(reply) : undefined;
  if (isResource(json) && json.resourceType === 'Binary') {
    if (!json.data) return undefined;
    return { bytes: fromBase64(json.data), contentType: bestType(json.contentType, declaredType) };
  }
  const isOtherFhir = claimsFhir || isResource(json) || FHIR_XML_ROOT.test(opening);
  // A gateway's sign-in page, read as the document, would pass for a note that says nothing.
  const isWebPage = /^\s*<(?:!doctype )?html/i.test(opening);
  if (isOtherFhir || (isWebPage && NEVER_HTML.test(essenceOf(declaredType) ?? ''))) {
    throw new FhirError('malformed', 'The server sent something else in place of the attachment.');
  }
  return { bytes: reply.bytes, contentType: bestType(servedType, declaredType) };
}

/** Node skips what is not base64, which would turn damage into plausible text. */
function fromBase64(data: unknown): Uint8Array {
  if (typeof data === 'string' && !NOT_BASE64.test(data)) return Buffer.from(data, 'base64');
  throw new FhirError('malformed', 'The data of the Binary is not base64.');
}

/** The served type, unless the attachment's own says more. */
function bestType(served: unknown, declared: string | undefined): string | undefined {
  if (typeof served !== 'string') return declared;
  const essence = essenceOf(served);
  const isVague = essence === undefined || essence.endsWith('/octet-stream');
  const lacksCharset = essence === essenceOf(declared) && !/charset/i.test(served);
  return isVague || lacksCharset ? (declared ?? served) : served;
}

function essenceOf(contentType: string | undefined): string | undefined {
  const essence = contentType?.split(';')[0]?.trim().toLowerCase();
  return essence && MIME_TYPE.test(essence) ? essence : undefined;
}
