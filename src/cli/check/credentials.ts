import { missingScopes, neededScopes } from '../../fhir/connection/credentials/scopes.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { failedAs } from '../../fhir/errors.ts';
import { isLoopback, type Settings } from '../../runtime/settings.ts';
import { explain, fix, note, ok, WRONG_BASE, type Result } from './result.ts';

const SUBJECT = 'Credentials';

export async function checkCredentials(
  fhir: FhirConnection,
  settings: Settings,
): Promise<Result[]> {
  const { tokens } = fhir.channel.caller;
  const results = [fhir.baseUrl, settings.tokenUrl ?? []].flat().flatMap(checkEncryption);
  if (!tokens) return [...results, note(SUBJECT, withoutCredentials(settings))];
  if (!tokens.grantedScopes) {
    return [...results, note(SUBJECT, 'GLEANER_FHIR_TOKEN is sent as it is, and never renewed.')];
  }
  try {
    const granted = await tokens.grantedScopes();
    return [...results, ok(SUBJECT, 'The server issued a token.'), checkScopes(granted, settings)];
  } catch (error) {
    // No status means that no token URL was found to ask, which a wrong base explains best.
    if (failedAs(error, 'unauthorized') && error.status === undefined) {
      return [...results, fix(SUBJECT, `${WRONG_BASE} If it is: ${error.message}`)];
    }
    const proof = settings.privateKeyFile
      ? 'the key set that "gleaner keys --show" prints'
      : 'this GLEANER_CLIENT_SECRET';
    const unauthorized = `Check that GLEANER_CLIENT_ID is registered with ${proof}, and with the scopes asked for (GLEANER_SCOPES).`;
    return [...results, fix(SUBJECT, explain(error, { unauthorized }))];
  }
}

function checkEncryption(address: string): Result[] {
  const { protocol, hostname, origin } = new URL(address);
  if (protocol === 'https:' || isLoopback(hostname)) return [];
  return [note('Encryption', `What goes to ${origin} is not encrypted. Use https://.`)];
}

function withoutCredentials({ privateKeyFile, clientId }: Settings): string {
  if (privateKeyFile) return 'The private key is not used until GLEANER_CLIENT_ID is set.';
  if (clientId) {
    return 'GLEANER_CLIENT_ID is not used without GLEANER_PRIVATE_KEY_FILE or GLEANER_CLIENT_SECRET.';
  }
  return "None are set. Unless the server is open, Gleaner can work only with a hook's token.";
}

/** Only a note: the searches that follow show what a missing scope really costs. */
function checkScopes(granted: readonly string[] | undefined, settings: Settings): Result {
  const missing = granted && missingScopes(neededScopes(settings), granted);
  if (!missing) return note('Scopes', 'The server does not say which SMART scopes it granted.');
  if (missing.length === 0) return ok('Scopes', 'All that Gleaner uses were granted.');
  return note('Scopes', `Not granted: ${missing.join(', ')}.`);
}
