import { InvalidArgumentError } from 'commander';

/** An empty id, as from an unset shell variable, must not pass for "every patient". */
export function parsePatientId(typed: string): string {
  const id = /^(?:(?:\S*\/)?Patient\/)?([^\s/]+)$/i.exec(typed.trim())?.[1];
  if (id) return id;
  throw new InvalidArgumentError("Give the patient's FHIR id, such as 123 or Patient/123.");
}
