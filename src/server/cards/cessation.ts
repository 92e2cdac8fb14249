import type { Day } from '../../clinical/calendar.ts';
import { needsCessationOffer } from '../../clinical/cessation.ts';
import type { Screening } from '../../clinical/screening/decision.ts';
import { describePackYears, describeSmoking } from '../../clinical/smoking/describe.ts';
import { draftCessationReferral } from '../../fhir/orders.ts';
import type { Visit } from '../../pipeline/visit/index.ts';
import type { Advice } from './card.ts';
import { explainFlagged, explainGaps } from './gaps.ts';
import { bullets, paragraphs } from './markdown.ts';

export function cessationAdvice(
  screening: Screening,
  visit: Visit,
  today: Day,
): Advice | undefined {
  if (!needsCessationOffer(screening, today)) return undefined;
  const { history, statements } = screening;
  const smoking = describeSmoking(history);
  return {
    topic: 'cessationOffer',
    summary: `Offer help to quit: ${smoking.text}`,
    detail: paragraphs(
      bullets([
        { label: 'Smoking', ...smoking },
        ...(history.packYears ? [{ label: 'Pack-years', ...describePackYears(history) }] : []),
        ...explainFlagged(statements),
        ...explainGaps(visit),
      ]),
      'Ask whether the patient still smokes, advise stopping, and offer counselling, with medication where it suits.',
    ),
    indicator: 'info',
    suggestion: {
      label: 'Refer for cessation counselling',
      action: {
        type: 'create',
        description: 'Draft a referral for tobacco cessation counselling',
        resource: draftCessationReferral(visit.standing.id),
      },
    },
  };
}
