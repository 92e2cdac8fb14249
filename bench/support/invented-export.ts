// An export of invented patients, with ids and an order as scattered as a real server's.
import { hash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { FhirResource } from 'fhir/r4.js';
import { seededChance, type Chance } from '../../src/demo/patients/chance.ts';
import { countBack, fillDates, toDay } from '../../src/demo/patients/dates.ts';
import { inventProstateCase } from '../../src/demo/patients/invent/prostate.ts';
import { describeHabit, inventHabit } from '../../src/demo/patients/invent/smoking.ts';
import * as build from '../../src/demo/patients/resources.ts';

export const NOTES_A_PATIENT = 25;
const NOTE_BYTES = 3000;
const TOBACCO_SHARE = 0.3;
const PATHOLOGY_SHARE = 0.01;
const LINES_A_FILE = 100_000;

const SENTENCES = [
  'Home blood pressure has been a little high in the mornings, with no headache or chest pain.',
  'Fasting sugars are mostly under 140, and there have been no lows since the last visit.',
  'The right knee aches on stairs and is stiff for a few minutes after sitting.',
  'Heartburn comes back after late dinners; swallowing is easy and weight is steady.',
  'Takes atorvastatin 40 mg every evening and has had no muscle pain since the dose changed.',
  'Denies fever, chills, cough, shortness of breath, palpitations and swelling of the ankles.',
  'Heart regular with no murmur. Lungs clear on both sides. Abdomen soft and not tender.',
  'Sodium 139, potassium 4.2, creatinine 0.9, hemoglobin 13.8, platelets 245.',
  'Wakes at three most nights and takes an hour to drop off again. Mood is good.',
  'Vaccines are up to date, and a colonoscopy in 2021 found one small polyp.',
  'We went over diet and exercise, and agreed on a follow-up visit in three months.',
];
const HEADINGS = ['HISTORY OF PRESENT ILLNESS', 'REVIEW OF SYSTEMS', 'EXAMINATION', 'PLAN'];

const today = toDay(new Date());
const idOf = (name: string) => hash('md5', name);
const ageOf = (patient: number) => 45 + (patient % 40);

export function writeExport(folder: string, documents: number): void {
  mkdirSync(folder, { recursive: true });
  const patients = Math.ceil(documents / NOTES_A_PATIENT);
  const chance = seededChance('export');
  // Drawing every sentence afresh would take longer than the backfill.
  const sections = Array.from({ length: 997 }, () => inventSection(chance));
  writeFiles(folder, 'Patient', patients, (number) => {
    const birthDate = countBack(today, ageOf(number) * 12 + 4, 'month');
    return build.patient(idOf(`patient ${number}`), 'Invented Testperson', birthDate);
  });
  writeFiles(folder, 'DocumentReference', documents, (number) => {
    const patient = number % patients;
    const daysAgo = chance.between(1, 3000);
    const entry = {
      id: idOf(`note ${number}`),
      patientId: idOf(`patient ${patient}`),
      date: countBack(today, daysAgo, 'day'),
    };
    const text = chance.happens(PATHOLOGY_SHARE)
      ? inventReport(chance)
      : inventNote(chance, sections, patient, daysAgo);
    const type = text.startsWith(HEADINGS[0]!) ? undefined : { text: 'Surgical pathology report' };
    return build.document(entry, build.inline(fillDates(text, today)), type);
  });
}

function inventSection(chance: Chance): string {
  let text = '';
  while (text.length < NOTE_BYTES / HEADINGS.length - 60) text += `${chance.oneOf(SENTENCES)} `;
  return text.trim();
}

function inventNote(chance: Chance, sections: string[], patient: number, daysAgo: number): string {
  const parts = HEADINGS.map((heading) => `${heading}\n${chance.oneOf(sections)}`);
  const habit = chance.happens(TOBACCO_SHARE) && inventHabit(seededChance(patient), ageOf(patient));
  const smoking = habit ? ` ${describeHabit(chance, habit, daysAgo)}` : '';
  parts.splice(1, 0, `SOCIAL HISTORY\nLives with a partner.${smoking} No alcohol.`);
  return parts.join('\n\n');
}

export function inventReport(chance: Chance): string {
  const reports = inventProstateCase(chance).filter((record) => record.kind === 'pathology');
  return chance.oneOf(reports).text.join('\n');
}

function writeFiles(
  folder: string,
  type: string,
  count: number,
  make: (number: number) => FhirResource,
) {
  for (let start = 0; start < count; start += LINES_A_FILE) {
    const file = openSync(join(folder, `${type}.${start / LINES_A_FILE}.ndjson`), 'w');
    for (let number = start; number < Math.min(count, start + LINES_A_FILE); number += 1) {
      writeSync(file, `${JSON.stringify(make(number))}\n`);
    }
    closeSync(file);
  }
}
