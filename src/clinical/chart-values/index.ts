import { latestCertificate } from '../certificates.ts';
import { listProstateCases } from '../prostate-cases.ts';
import { keepFindings } from '../quotes.ts';
import type { PatientRecord } from '../record.ts';
import { documentSource } from '../source.ts';
import { findingKeyOf, PROSTATE_MEASURES, type ChartValue } from './chart-value.ts';
import { tobaccoValues } from './tobacco.ts';

/** The values that a patient's chart should hold. Nothing that needs review is among them. */
export function listChartValues(standing: PatientRecord): ChartValue[] {
  return [...tobaccoValues(standing), ...prostateValues(standing), ...causeOfDeath(standing)];
}

function prostateValues(standing: PatientRecord): ChartValue[] {
  return listProstateCases(standing).flatMap(({ key, date, findings: all, sources }) => {
    const findings = keepFindings(all, (_, finding) => !finding.needsReview);
    return PROSTATE_MEASURES.flatMap((measure) => {
      const found = findingKeyOf(measure);
      const source = sources[found];
      const restsOnPatterns = measure === 'gleasonScore' || measure === 'gradeGroup';
      if (!source || !findings[found] || (restsOnPatterns && all.gleason?.needsReview)) return [];
      return { key: `${measure}/${key}`, measure, findings, source, date };
    });
  });
}

function causeOfDeath(standing: PatientRecord): ChartValue[] {
  const certificate = latestCertificate(standing);
  const findings = certificate?.findings;
  if (!certificate || !findings?.causeCode) return [];
  if (findings.causeCode.needsReview || findings.cancerDeath?.needsReview) return [];
  const source = documentSource(certificate);
  return [{ key: 'causeCode', measure: 'causeCode', findings, source, date: source.date }];
}
