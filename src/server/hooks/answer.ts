import { localDay } from '../../clinical/calendar.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { createVisits, type Visit } from '../../pipeline/visit/index.ts';
import { toCard, type Advice, type Card } from '../cards/card.ts';
import type { Service } from '../service.ts';
import { parseHookRequest } from './request.ts';
import type { HookService } from './services.ts';

export interface HookCall {
  readonly service: HookService;
  readonly body: unknown;
  /** Absent under `--no-auth`. */
  readonly issuer?: string;
  /** By `performance.now()`. */
  readonly startedAt: number;
}

/** For a token that does not say how long it lasts. */
const USUAL_TOKEN_SECONDS = 300;
/** The cards are advice to a clinician, and `patient-view` also fires in patient portals. */
const LAY_USER = /^(?:Patient|RelatedPerson)\//;

export function createHookAnswers(
  { gleaner, publicUrl }: Service,
  fhir: FhirConnection,
): (call: HookCall) => Promise<Card[]> {
  const { settings, guideline, audit, metrics } = gleaner;
  const visitPatient = createVisits(gleaner, fhir);
  const launchUrl = settings.smartClientId && `${publicUrl}/app/launch`;

  return async ({ service: { definition, advise }, body, issuer, startedAt }) => {
    const request = parseHookRequest(body, definition.hook, fhir.baseUrl);
    const { context, fhirAuthorization: access } = request;
    const { patientId, userId } = context;
    const token = access && {
      value: access.access_token,
      expiresAt: Date.now() + (access.expires_in ?? USUAL_TOKEN_SECONDS) * 1000,
    };
    const visit = await visitPatient({
      patientId,
      prefetch: request.prefetch ?? undefined,
      token: token ?? undefined,
      tokenHolder: userId ? `${issuer} ${userId}` : undefined,
      startedAt,
    });
    let card: Card | undefined;
    try {
      const advice = advise({ visit, context, guideline, today: localDay() });
      const isShown = advice && !isSilenced(advice, visit) && !LAY_USER.test(userId ?? '');
      card = isShown ? toCard(advice, launchUrl) : undefined;
    } finally {
      await audit({
        actor: `${userId ?? 'unnamed user'} via ${issuer ?? 'an unsigned call'}`,
        action: 'hook',
        patientId,
        detail: card ? `${definition.id}: ${card.source.topic.code}` : definition.id,
        card: card && { id: card.uuid, topic: card.source.topic.code },
      });
    }
    if (card) metrics.cards.inc({ topic: card.source.topic.code });
    return card ? [card] : [];
  };
}

function isSilenced({ topic }: Advice, { standing }: Visit): boolean {
  return standing.silences.some(
    (silence) => silence.topic === topic && Date.parse(silence.until) > Date.now(),
  );
}
