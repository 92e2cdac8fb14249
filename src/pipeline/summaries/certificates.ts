import { applyReviews } from '../../clinical/corrections.ts';
import { extractorVersion } from '../../extract/index.ts';
import { listOutdatedCertificates, saveReadings } from '../../store/registry/certificates.ts';
import type { UploadedCertificate } from '../../store/registry/certificates.ts';
import type { SummaryRows } from '../../store/registry/summaries.ts';
import type { Gleaner } from '../gleaner.ts';
import { deathRow, readCertificate } from './deaths.ts';
import { certificateItems, reviewRow } from './review-items.ts';

export function summariseCertificate(certificate: UploadedCertificate): SummaryRows {
  const { batchId, label, document: read, reviews } = certificate;
  const [document = read] = applyReviews([read], reviews);
  return {
    registry_deaths: [{ ...deathRow(document), batch_id: batchId, label }],
    registry_reviews: certificateItems(document).map((item) => reviewRow(item, null)),
  };
}

/** Codes some uploads again that other rules or models coded. Gives false when none was left. */
export async function recodeCertificates({ db, models }: Gleaner, limit: number): Promise<boolean> {
  const extractor = extractorVersion('death-certificate', models);
  const outdated = await listOutdatedCertificates(db, extractor, limit);
  if (outdated.length === 0) return false;
  const recoded = outdated.map((certificate) => {
    const { reference, patientId, date, title } = certificate.document;
    const header = { reference, patientId, date, title };
    return { ...certificate, document: readCertificate(header, certificate.text, models) };
  });
  await saveReadings(db, recoded, summariseCertificate);
  return true;
}
