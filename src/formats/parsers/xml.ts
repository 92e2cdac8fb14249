import { parseCda } from './cda.ts';
import { parseHtml } from './html.ts';
import type { Parsed } from './parsed.ts';
import { parseVendorXml } from './vendor-xml.ts';

const KNOWN_ELEMENT = /<(?:\w{1,20}:)?(ClinicalDocument|html)[\s>]/i;

export function parseXml(xml: string): Parsed {
  const known = KNOWN_ELEMENT.exec(xml);
  const before = xml.slice(0, known?.index);
  const isQuoted = before.lastIndexOf('<![CDATA[') > before.lastIndexOf(']]>');
  if (!known || isQuoted) return parseVendorXml(xml);
  return known[1]?.toLowerCase() === 'html' ? parseHtml(xml) : parseCda(xml);
}
