import type { Extension, Observation, Provenance, Reference } from 'fhir/r4.js';
import type { AnyFinding } from '../../clinical/quotes.ts';
import { wordsOf } from '../../clinical/quotes.ts';
import type { Source } from '../../clinical/source.ts';
import { escapeMarkdown } from '../../clinical/wording.ts';
import { THO, toConcept } from '../concepts.ts';
import { NOTE_MARK } from './identity.ts';

const DERIVATION = 'http://hl7.org/fhir/StructureDefinition/derivation-reference';

/** The elements that say who found a value, and in which words. */
export function lineageOf(
  source: Source,
  finding: AnyFinding,
): Pick<Observation, 'device' | 'note' | 'derivedFrom' | 'extension'> {
  const device = { display: `Gleaner ${source.extractor ?? ''}`.trim() };
  if (source.type === 'person') {
    const text = `${NOTE_MARK}, as entered by ${escapeMarkdown(source.label ?? 'a user')}.`;
    return { device, note: [{ text }] };
  }
  const verb = finding.basis === 'derived' ? 'worked out from' : 'read from';
  const review = finding.reviewedBy ? ` Reviewed by ${escapeMarkdown(finding.reviewedBy)}.` : '';
  const { reference } = source;
  return {
    device,
    note: [{ text: `${NOTE_MARK}, ${verb} “${escapeMarkdown(wordsOf(finding))}”.${review}` }],
    // `derivedFrom` cannot point at a DiagnosticReport.
    derivedFrom: reference.startsWith('DocumentReference/') ? [{ reference }] : undefined,
    extension: derivations(source, finding),
  };
}

/** Offsets are given only where they index the source's own characters. */
function derivations({ reference, textPath }: Source, { evidence }: AnyFinding): Extension[] {
  const link: Extension = { url: 'reference', valueReference: { reference } };
  if (!textPath) return [{ url: DERIVATION, extension: [link] }];
  return evidence.map(({ start, end }) => ({
    url: DERIVATION,
    extension: [
      link,
      { url: 'path', valueString: textPath },
      { url: 'offset', valueInteger: start },
      { url: 'length', valueInteger: end - start },
    ],
  }));
}

/** The document that one of Gleaner's Observations was read from. */
export function sourceOf({ extension }: Observation): Reference | undefined {
  return extension?.find(({ url }) => url === DERIVATION)?.extension?.[0]?.valueReference;
}

export function provenanceOf(target: string, observation: Observation, recorded: Date): Provenance {
  const source = sourceOf(observation);
  return {
    resourceType: 'Provenance',
    target: [{ reference: target }],
    recorded: recorded.toISOString(),
    agent: [
      {
        type: toConcept(`${THO}/provenance-participant-type`, 'assembler', 'Assembler'),
        who: { display: observation.device?.display },
      },
    ],
    entity: source && [{ role: 'source', what: source }],
  };
}
