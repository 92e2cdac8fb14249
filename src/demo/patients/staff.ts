import type { Practitioner, Reference } from 'fhir/r4.js';
import { practitioner } from './resources.ts';

/** The hospital's invented staff, by Practitioner id. */
export const STAFF = {
  'demo-clinician': 'Casey Exampleton',
  'demo-registrar': 'Robin Samplesworth',
  'demo-pathologist': 'Morgan Mockslide',
  'demo-surgeon-1': 'Avery Fictioner',
  'demo-surgeon-2': 'Blair Notreal',
  'demo-surgeon-3': 'Devon Pretendo',
  'demo-surgeon-4': 'Emery Madeupton',
  'demo-surgeon-5': 'Finley Imaginario',
};

export type StaffId = keyof typeof STAFF;

export function staffReference(id: StaffId): Reference {
  return { reference: `Practitioner/${id}`, display: `${STAFF[id]} (invented)` };
}

export function staffResources(): Practitioner[] {
  return Object.entries(STAFF).map(([id, name]) => practitioner(id, name));
}
