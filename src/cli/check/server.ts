import { CapabilityTool } from 'fhir-kit-client';
import { capabilitiesFrom } from '../../fhir/connection/capabilities.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { failedAs } from '../../fhir/errors.ts';
import { explain, fix, note, ok, WRONG_BASE, type Result } from './result.ts';

const SUBJECT = 'FHIR server';

export async function checkServer(fhir: FhirConnection, writeBack: boolean): Promise<Result[]> {
  try {
    const statement = await fhir.metadata();
    const { transaction, conditionalCreate, provenance } = capabilitiesFrom(statement);
    const offers = Object.entries({
      transactions: transaction,
      'conditional create': conditionalCreate,
      Provenance: provenance,
    });
    const listed = offers.map(([name, offered]) => `${name} ${offered ? 'yes' : 'no'}`).join(', ');
    const version = versionOf(statement);
    if (version && !version.startsWith('4.')) {
      return [fix(SUBJECT, `It speaks FHIR ${version}. Set GLEANER_FHIR_URL to its R4 base.`)];
    }
    return [ok(SUBJECT, `${fhir.baseUrl}: ${listed}.`), checkWriteBack(statement, writeBack)];
  } catch (error) {
    const message = explain(error, { 'not-found': WRONG_BASE, malformed: WRONG_BASE });
    if (failedAs(error, 'unavailable', 'blocked')) return [fix(SUBJECT, message)];
    return [note(SUBJECT, `It gave no CapabilityStatement. ${message}`)];
  }
}

function versionOf(statement: unknown): string | undefined {
  const { fhirVersion } = statement as { fhirVersion?: unknown };
  return /^\d+\.\d+/.exec(String(fhirVersion))?.[0];
}

function checkWriteBack(statement: unknown, writeBack: boolean): Result {
  if (!writeBack) return ok('Write-back', 'It is turned off.');
  const tool = new CapabilityTool(statement as { resourceType: string });
  return tool.resourceCan('Observation', 'create')
    ? ok('Write-back', 'The server lists Observation create. No write was tried.')
    : note('Write-back', 'The server does not list Observation create. Cards work without it.');
}
